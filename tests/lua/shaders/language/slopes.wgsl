// A case in each row, as rows.lua reads them.
fn effect(uv: vec2f) -> vec4f {
  let place = floor(uv * source_size());
  let flat = place.x * 0.5 - place.y * 2.0;
  let twisted = place.x * place.y * 0.25;
  let slopes = array(
    dpdx(flat), dpdy(flat), fwidth(flat), dpdxCoarse(flat), dpdyCoarse(flat), fwidthCoarse(flat),
    dpdxFine(place.x * place.x), dpdyFine(place.y * place.y), fwidthFine(flat), dpdx(vec2f(flat, twisted)).x,
    dpdy(source_size().x),
  );
  let v = slopes[i32(place.y)];
  return vec4f(v / 64.0 + 0.5, abs(fract(v * vec2f(0.37, 3.1)) * 2.0 - 1.0), 1.0);
}
