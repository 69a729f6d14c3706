// A case in each row, as rows.lua reads them.
alias Row = array<i32, 4>;
struct Inner { cells: Row, place: vec2i }
struct Outer { is_set: bool, items: array<Inner, 2> }
const TABLE = array(3, 1, 4, 1, 5);
const_assert TABLE[2] == 4;
var<private> count: i32 = 5;

fn chosen(x: i32) -> i32 {
  var r = 0;
  switch x {
    case 0: { r = 10; }
    case 1, 2: { r = 20; }
    case 3, default: { r = -1; }
    case 4: { r = 40; if x > 0 { break; } r = 41; }
    case 6: { return 60; }
  }
  return r;
}

fn chained(x: i32) -> i32 {
  if x < 3 { return 1; } else if x < 8 { if x % 2 == 0 { return 2; } } else { return 4; }
  return 3;
}

fn counted(x: i32) -> i32 {
  var sum = 0;
  for (var i = 0; i < x; i++) { sum += i; }
  return sum;
}

fn odd_sum(x: i32) -> i32 {
  var sum = 0;
  for (var i = 0; i < 20; i++) {
    if i % 2 == 0 { continue; }
    if i >= x { break; }
    sum += i;
  }
  return sum;
}

fn at_least_once(x: i32) -> i32 {
  var i = 0;
  var sum = 0;
  loop {
    let next = i + 1;
    if i % 2 == 0 { sum += 2; continue; }
    sum += 2;
    continuing { sum++; i = next; break if next >= x; }
  }
  return sum;
}

fn fibonacci(x: i32) -> i32 {
  var pair = vec2i(0, 1);
  var left = x;
  while left > 0 { pair = vec2i(pair.y, pair.x + pair.y); left--; }
  return pair.x;
}

fn first_factors(x: i32) -> i32 {
  for (var a = 2; a < x; a++) {
    for (var b = 2; b < 10; b++) { if a * b == x { return a * 10 + b; } }
  }
  return -1;
}

fn switch_in_loop(x: i32) -> i32 {
  var sum = 0;
  for (var i = 0; i < x; i++) {
    switch i % 3 {
      case 0: { if i == 9 { return -7; } sum += 1; break; }
      case 1: { continue; }
      default: { sum += 10; }
    }
    sum += 100;
  }
  return sum;
}

fn loop_in_switch(x: i32) -> i32 {
  var i = 0;
  switch u32(x) % 2u {
    case 0u: { loop { if i == x { break; } i++; } i += 100; }
    default: { i = -x; }
  }
  return i;
}

fn fresh_each_turn(x: i32) -> i32 {
  var sum = 0;
  for (var i = 0; i < x; i++) { var zero: i32; var one = 1; zero++; one++; sum += zero + one; }
  return sum;
}

fn triangle(x: i32) -> i32 {
  var sum = 0;
  for (var i = 0; i < x; i++) { sum += counted(i + 2) - counted(i + 1); }
  return sum;
}

fn long_loop(x: i32) -> i32 {
  var sum = 0;
  for (var i = 0; i < 600; i++) { sum += i + x; }
  return sum;
}

fn rotated(x: i32) -> i32 {
  var v = vec3i(1, 2, 3);
  for (var i = 0; i < x; i++) { v = v.yzx; }
  return dot(v, vec3i(100, 10, 1));
}

fn compound(x: i32) -> i32 {
  var r = x;
  r += 7; r *= 6; r -= 2; r /= 2; r %= 17; r <<= 3u; r >>= 1u; r |= 1; r &= 61; r ^= 9;
  _ = r;
  return r;
}

fn stored(x: i32) -> i32 {
  var row: Row;
  row[x % 4] = x;
  return row[2] + 100 * row[x / 4];
}

fn swap(a: ptr<function, i32>, b: ptr<function, i32>) {
  let kept = *a;
  *a = *b;
  *b = kept;
}

fn sort(list: ptr<function, array<i32, 3>>) {
  for (var i = 1; i < 3; i++) {
    for (var j = i; j > 0 && (*list)[j] < (*list)[j - 1]; j--) {
      let kept = list[j];
      list[j] = list[j - 1];
      list[j - 1] = kept;
    }
  }
}

fn sorted(x: i32) -> i32 {
  var list = array(9, x, 4);
  sort(&list);
  return list[1];
}

fn nested(x: i32) -> i32 {
  var outer: Outer;
  let item = &outer.items[x % 2];
  (*item).cells[x % 4] = x;
  item.place[x % 2] = 7;
  outer.is_set = x >= 0;
  let whole = outer;
  return whole.items[x % 2].cells[x % 4] + select(0, 10, whole.is_set) + 100 * whole.items[1].place.y;
}

fn copied(x: i32) -> i32 {
  var first = Inner(Row(), vec2i(x));
  let second = first;
  first.place.y++;
  return second.place.y * 100 + first.place.y;
}

fn swapped(x: i32) -> i32 {
  var a = x;
  var b = 3;
  if x > 7 { swap(&a, &b); }
  return a * 100 + b;
}

fn matrix_cell(x: i32) -> i32 {
  var m = mat3x2f(1.0, 1.0, 1.0, 1.0, 1.0, 1.0);
  m[x % 3] = vec2f(2.0, 3.0);
  m[x % 3][x % 2] *= 2.0;
  m[1].x += f32(x % 3 == 1) * select(-1.0, 2.0, x % 2 == 0);
  return i32(m[1].x + m[1][1]);
}

fn bump() -> bool {
  count++;
  return true;
}

fn add_one(to: ptr<private, i32>) { *to += 1; }

fn private_count(x: i32) -> i32 {
  for (var i = 0; i < x; i++) { add_one(&count); }
  return count;
}

fn short_circuit(x: i32) -> i32 {
  _ = x > 4 && bump();
  _ = x > 9 || bump();
  return count;
}

fn in_order(x: i32) -> i32 { return count + i32(bump()) * x + count * 10; }

fn shadowed(x: i32) -> i32 {
  var r = 0;
  { let x = x * 2; { let x = x + 1; r = x; } }
  return r + x;
}

fn bump_unless(is_over: bool) {
  if is_over { return; }
  count++;
}

fn left_early(x: i32) -> i32 {
  bump_unless(x > 5);
  return count;
}

fn steps_to_one(x: i32) -> i32 {
  var steps = 0;
  for (var n = x; n != 1; steps++) { if n % 2 == 0 { n /= 2; } else { n = 3 * n + 1; } }
  return steps;
}

fn value(row: i32, x: i32) -> i32 {
  switch row {
    case 0: { return chosen(x); }
    case 1: { return chained(x); }
    case 2: { return counted(x); }
    case 3: { return odd_sum(x); }
    case 4: { return at_least_once(x); }
    case 5: { return fibonacci(x); }
    case 6: { return first_factors(x + 4); }
    case 7: { return switch_in_loop(x); }
    case 8: { return loop_in_switch(x); }
    case 9: { return fresh_each_turn(x); }
    case 10: { return triangle(x); }
    case 11: { return long_loop(x); }
    case 12: { return rotated(x); }
    case 13: { return compound(x); }
    case 14: { return TABLE[x % 5] + TABLE[4]; }
    case 15: { return stored(x); }
    case 16: { return sorted(x); }
    case 17: { return nested(x); }
    case 18: { return copied(x); }
    case 19: { return swapped(x); }
    case 20: { return matrix_cell(x); }
    case 21: { return private_count(x); }
    case 22: { return short_circuit(x); }
    case 23: { return in_order(x); }
    case 24: { return shadowed(x); }
    case 25: { return left_early(x); }
    case 26: { return steps_to_one(x + 1); }
    default: { return i32(); }
  }
}

fn effect(uv: vec2f) -> vec4f {
  let place = vec2i(uv * source_size());
  let word = u32(value(place.y, place.x % 16)) >> u32(place.x / 16 * 15);
  return vec4f(vec3f(vec3u(word, word >> 5u, word >> 10u) & vec3u(31u)) * 8.0 / 255.0, 1.0);
}
