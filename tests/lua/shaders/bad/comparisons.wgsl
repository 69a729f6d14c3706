fn effect(uv: vec2f) -> vec4f {
  let a = true;
  let b = a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a==a;
  return vec4f();
}
