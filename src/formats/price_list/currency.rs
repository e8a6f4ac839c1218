//! The signs and codes that stand beside a price.

/// Signs that mean one currency.
const CODES: [(&str, &str); 9] = [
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
const NOT_CODES: [&str; 5] = ["VAT", "NET", "RRP", "TAX", "GST"];

/// The currency that `word` names: its code if that is certain, or else its sign.
pub(super) fn of(word: &str) -> Option<String> {
    let word = word.trim_end_matches('.');
    let is_code = word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_uppercase()) && !NOT_CODES.contains(&word);
    // As in "R$".
    let mut sign = word.trim_start_matches(|letter: char| letter.is_ascii_uppercase()).chars();
    let is_sign = matches!((sign.next(), sign.next()), (Some('$' | '\u{20a0}'..='\u{20cf}' | '฿'), None));
    let known = CODES.iter().find(|(sign, code)| word == *sign || word.eq_ignore_ascii_case(code)).map(|known| known.1);
    let is_shared = SHARED.iter().any(|(sign, _)| word == *sign);
    known.or((is_code || is_sign || is_shared).then_some(word)).map(str::to_owned)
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
