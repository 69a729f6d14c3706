const floor = 0.5;

fn clamp(c: vec4f) -> vec4f { return vec4f(min(c.rgb, vec3f(floor)), c.a); }

fn effect(uv: vec2f) -> vec4f { return clamp(source(uv)); }
