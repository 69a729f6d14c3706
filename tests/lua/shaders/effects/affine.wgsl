struct Params { times: f32, plus: vec3f }

fn effect(uv: vec2f, p: Params) -> vec4f { return vec4f(source(uv).rgb * p.times + p.plus, source(uv).a); }
