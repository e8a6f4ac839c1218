//! The signs and codes that stand beside a price.

/// Signs that mean one currency.
const CODES: [(&str, &str); 11] = [
    ("Euro", "EUR"),
    ("EURO", "EUR"),
    ("€", "EUR"),
    ("£", "GBP"),
    ("₩", "KRW"),
    ("원", "KRW"),
    ("円", "JPY"),
    ("₹", "INR"),
    ("US$", "USD"),
    ("zł", "PLN"),
    ("Kč", "CZK"),
];
/// Signs that several currencies share, each with those that it may stand for.
const SHARED: [(&str, &str); 5] = [
    ("$", "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP"),
    ("¥", "JPY CNY"),
    ("元", "CNY TWD"),
    ("kr", "DKK ISK NOK SEK"),
    ("Fr", "CHF"),
];
/// Three capitals that say what kind of price it is.
const NOT_CODES: &str = "VAT NET RRP TAX GST UVP MAP SRP HEK EVP POA TBA TBD TBC EOL NEW OUR PER INC TTC IVA BTW";

/// The currency that `word` names: its code if that is certain, or else its sign.
pub(super) fn of(word: &str) -> Option<String> {
    let word = word.trim_end_matches('.');
    let is_code = word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_uppercase()) && !NOT_CODES.contains(word);
    // As in "R$".
    let mut sign = word.trim_start_matches(|letter: char| letter.is_ascii_uppercase()).chars();
    let is_sign = matches!((sign.next(), sign.next()), (Some('$' | '\u{20a0}'..='\u{20cf}' | '฿'), None));
    let known = CODES.iter().find(|(sign, code)| word == *sign || word.eq_ignore_ascii_case(code)).map(|known| known.1);
    let is_shared = SHARED.iter().any(|(sign, _)| word == *sign);
    known.or((is_code || is_sign || is_shared).then_some(word)).map(str::to_owned)
}

/// The first currency among the words of a heading.
pub(super) fn among(words: &str) -> Option<String> {
    words.split(|letter: char| letter.is_whitespace() || ",/_()[]".contains(letter)).find_map(of)
}

/// The currency that a spreadsheet's number format shows, as in `[$€-407]0.00` or `#,##0 "kr"`.
pub(super) fn of_format(format: &str) -> Option<String> {
    let shown = format.split(';').next()?.replace("[$", " ").replace('\\', "");
    shown.split(|letter: char| letter.is_ascii_digit() || " \"#,.-_*()[]".contains(letter)).find_map(of)
}

/// Whether both name a currency, and it cannot be the same.
pub(super) fn differ(one: &str, other: &str) -> bool {
    let may_be = |sign: &str, code: &str| SHARED.iter().any(|shared| shared.0 == sign && shared.1.contains(code));
    of(one).zip(of(other)).is_some_and(|(one, other)| one != other && !may_be(&one, &other) && !may_be(&other, &one))
}

/// Whether its prices are whole numbers, so that a mark in them stands between thousands.
pub(super) fn has_no_cents(currency: &str) -> bool {
    ["KRW", "JPY", "VND", "₫"].contains(&currency)
}
