fn effect(uv: vec2f) -> vec4f { return vec4f(time(), 0.0, 0.0, 1.0); }
