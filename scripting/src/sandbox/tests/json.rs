use super::{error, run};

#[test]
fn encoding_sorts_keys_and_keeps_number_types() {
    assert_eq!(
        run(
            r#"return json.encode{ b = { 1, 2.0, 0.1, math.mininteger }, a = "é\n\"\0", c = {}, d = { true, nil, false } }"#
        ),
        r#"{"a":"é\n\"\u0000","b":[1,2.0,0.1,-9223372036854775808],"c":[],"d":[true,null,false]}"#
    );
    assert_eq!(run("return json.encode(nil)"), "null");
    assert_eq!(
        run("return json.encode({ a = { 1, {} } }, { pretty = true })"),
        "{\n  \"a\": [\n    1,\n    []\n  ]\n}"
    );
}

#[test]
fn decoding_gives_back_what_was_encoded() {
    run(r#"
        local value = json.decode '\u{feff} { "a": [1, 1.0, 1e2, null, 18446744073709551615], "b": "\\ud83d\\ude00", "c": null }'
        assert(math.type(value.a[1]) == "integer" and math.type(value.a[2]) == "float" and value.a[3] == 100)
        assert(value.a[4] == nil and value.a[5] == 2^64 and value.b == "\u{1f600}" and value.c == nil)
        for _ = 1, 1000 do
          local pair = { math.random(0), math.random() * 2.0 ^ math.random(-900, 900) }
          local again = json.decode(json.encode(pair))
          assert(again[1] == pair[1] and again[2] == pair[2] and math.type(again[2]) == "float")
        end
    "#);
}

#[test]
fn what_json_cannot_hold_is_named() {
    for (value, expected) in [
        ("{ a = { 1, 0/0 } }", "value.a[2] as JSON: it is NaN"),
        ("1/0", "value as JSON: it is infinite"),
        ("{ f = print }", "value.f as JSON: it is a function"),
        ("{ '\\xff' }", "value[1] as JSON: the string is not valid UTF-8"),
        ("{ ['\\xff'] = 1 }", "value as JSON: a key is not valid UTF-8"),
        ("{ [0] = 1 }", "value as JSON: keys must be strings or list positions from 1, not 0"),
        ("{ 1, a = 2 }", "value as JSON: the table has both list elements and named fields"),
        ("{ [1000] = 1 }", "value as JSON: the list is mostly gaps, up to index 1000; use strings as keys"),
        ("(function(t) t.me = t return t end){}", "value.me as JSON: the table contains itself"),
    ] {
        assert_eq!(error(&format!("json.encode({value})")), format!("main.lua:1: cannot encode {expected}"));
    }
    assert!(error("json.encode(1, { prety = true })").ends_with("did you mean 'pretty'?"));
}

#[test]
fn bad_text_gives_its_place() {
    assert_eq!(error("json.decode '[1,\\n x]'"), "main.lua:1: cannot decode JSON: expected value at line 2 column 2");
    assert!(error("json.decode '1 2'").contains("trailing characters"));
    assert!(error("json.decode '\"\\xff\"'").ends_with("not valid UTF-8 at byte 2"));
    assert!(error("json.decode(nil)").ends_with("(string expected, got nil)"));
}

#[test]
fn nesting_and_size_are_limited() {
    let nested = "local function nested(n) return ('['):rep(n) .. (']'):rep(n) end";
    assert_eq!(run(&format!("{nested} return json.encode(json.decode(nested(128))) == nested(128)")), "true");
    assert!(error(&format!("{nested} json.decode(nested(129))")).contains("deeper than the limit of 128"));
    assert!(error(&format!("{nested} json.encode{{ json.decode(nested(128)) }}")).contains("the limit of 128"));
    let doubling = "local t = { ('x'):rep(1 << 20) } for _ = 1, 100 do t = { t, t } end json.encode(t)";
    assert!(error(doubling).ends_with("longer than the limit of 64 MiB"));
}
