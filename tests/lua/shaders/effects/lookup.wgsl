fn effect(uv: vec2f) -> vec4f { return image(uv) + vec4f(0.0, 0.0, image_size().x / 255.0, 1.0); }
