//! What a heading means, in English, German and Korean, and for the chief columns in a few more languages.

use super::{currency, folded, pattern};

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Name,
    PartNumber,
    Description,
    Category,
    Price,
    Currency,
    Install,
    Resolution,
    /// The pixels down the picture.
    Lines,
    /// The horizontal angle, and perhaps others that are marked as such.
    Fov,
    VerticalFov,
    Focal,
    Sensor,
    Heads,
    Range,
    Detect,
    Environment,
    Watts,
    Mbps,
    Height,
    TargetHeight,
    Tilt,
    Step,
}

/// The headings of each key, the best first, without their spaces, units and [`FILLERS`].
const HEADINGS: &[(Key, &str)] = &[
    (Key::Name, "name modelname model modell modellname 모델명 모델 modelnumber modelno modellnummer modellnr"),
    (Key::Name, "modèle modelo modello camera kamera cameramodel kameramodell cameraname productmodel"),
    (Key::Name, "productname product produktname produkt artikelname 제품명 품명 상품명 품목명 품목 제품 itemname"),
    (Key::PartNumber, "partnumber partno part pn mpn sku productnumber productcode productno itemnumber itemno"),
    (Key::PartNumber, "itemcode articlenumber articleno ordercode ordernumber mfrpart mfrpartnumber artikelnummer"),
    (Key::PartNumber, "artikelnr artnr herstellernummer bestellnummer bestellnr 품번 모델번호 제품번호 제품코드"),
    (Key::PartNumber, "상품코드 품목코드 référence reference artikel article item code"),
    (Key::Description, "description productdescription itemdescription shortdescription longdescription desc"),
    (Key::Description, "specification specifications specs spec features beschreibung artikelbeschreibung"),
    (Key::Description, "bezeichnung artikelbezeichnung kurzbeschreibung 설명 제품설명 사양 제품사양 주요사양 규격"),
    (Key::Category, "category type producttype productcategory productgroup cameratype formfactor kategorie typ"),
    (Key::Category, "warengruppe produktgruppe bauform 구분 분류 종류 형태 타입"),
    (Key::Currency, "currency währung 통화"),
    (Key::Resolution, "pixels horizontalpixels resolution horizontalresolution resolutionh videoresolution pixel"),
    (Key::Resolution, "imageresolution sensorresolution effectivepixels resolutionwidth imagewidth pixelsh hpixels"),
    (Key::Resolution, "auflösung aufloesung bildauflösung videoauflösung 해상도 유효화소 résolution resolución"),
    (Key::Resolution, "risoluzione resolutie megapixels megapixel mp 화소 화소수"),
    (Key::Lines, "verticalpixels verticalresolution resolutionv resolutionheight imageheight pixelsv vpixels"),
    (Key::Focal, "focallength focal lens lenses lenssize lensfocallength lensoptions brennweite objektiv 초점거리"),
    (Key::Focal, "렌즈 렌즈초점거리 focale objectif lente lenstype"),
    (Key::Sensor, "sensorsize sensorformat sensor imagesensor imagesensorsize opticalformat imager imagersize"),
    (Key::Sensor, "imagingdevice sensorgröße sensorgrösse bildsensor 센서크기 센서 이미지센서 촬상소자 capteur"),
    (Key::Heads, "heads sensors numbersensors nosensors sensorcount imagesensors imagers sensoren anzahlsensoren"),
    (Key::Heads, "sensoranzahl 센서수 센서개수"),
    (Key::Range, "range irrange irdistance infraredrange infrareddistance irillumination irilluminationrange"),
    (Key::Range, "irilluminationdistance illuminationdistance illuminationrange irviewablelength irlength"),
    (Key::Range, "nightvisionrange nightvisiondistance nightrange irnightvision supplementlightrange irreichweite"),
    (Key::Range, "infrarotreichweite reichweite nachtsichtreichweite ir거리 적외선거리 야간가시거리 ir가시거리"),
    (Key::Range, "가시거리 야간거리 ir조사거리 portéeir ir infrared nightvision infrarot nachtsicht 적외선"),
    (Key::Detect, "detect detectdistance doridetect doridetection dori doridistance detektieren 탐지거리"),
    (Key::Environment, "outdoor indooroutdoor outdoorindoor inout environment outdoorready outdoorrated indoor"),
    (Key::Environment, "weatherproof außen aussen innenaußen innenaussen außenbereich einsatzbereich einsatzort"),
    (Key::Environment, "umgebung 실내외 실내실외 실외 옥외 설치환경 사용환경 방수 iprating ingressprotection ipclass"),
    (Key::Environment, "weatherproofing protection ip schutzart schutzklasse 방수등급 방진방수 use usage location"),
    (Key::Watts, "watts watt wattage powerconsumption poepower poeconsumption consumption powerdraw power poe"),
    (Key::Watts, "leistungsaufnahme leistung stromverbrauch verbrauch 소비전력 전력"),
    (Key::Mbps, "mbps bitrate videobitrate bandwidth datarate datenrate bandbreite 비트레이트 전송률 대역폭"),
    (Key::Height, "mountingheight mountheight installationheight montagehöhe 설치높이 height höhe 높이"),
    (Key::TargetHeight, "targetheight"),
    (Key::Tilt, "downtilt tilt"),
    (Key::Step, "step"),
];
/// Words that change no heading's meaning.
const FILLERS: &str = "of the max maximum maximal maximale min minimum typical approx up to wide tele 최대 최소";
/// Units that may end a heading without brackets.
const UNITS: &str = "m metre metres meter meters ft feet mm cm inch deg degree degrees grad px mp w watts mbps kbps";

/// A heading that is understood.
#[derive(Debug, Clone)]
pub(super) struct Heading {
    pub(super) key: Key,
    /// Among the columns of its key, a lower one is read first.
    pub(super) rank: usize,
    /// Its words joined, without units.
    pub(super) stem: String,
    /// All of it in lower case, which says what unit its bare numbers are in.
    pub(super) text: String,
    /// It heads one end of a zoom.
    pub(super) is_end: bool,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The letters and digits of `text`, in lower case.
pub(super) fn squeezed(text: &str) -> String {
    words(&folded(text)).collect()
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn stem(text: &str) -> String {
    let mut own = Vec::from_iter(words(text.split(['(', '[']).next().unwrap_or(text)));
    own.retain(|word| !is_among(FILLERS, word));
    while own.len() > 1 && own.last().is_some_and(|last| is_among(UNITS, last) || *last == "in") {
        own.pop();
    }
    own.concat()
}

fn known(stem: &str) -> Option<(Key, usize)> {
    static RANKS: std::sync::LazyLock<rustc_hash::FxHashMap<&str, (Key, usize)>> = std::sync::LazyLock::new(|| {
        let all = HEADINGS.iter().flat_map(|(key, stems)| stems.split(' ').map(|stem| (stem, *key)));
        all.enumerate().map(|(rank, (stem, key))| (stem, (key, rank))).collect()
    });
    RANKS.get(stem).copied()
}

/// Whether `cell` heads the names of models. It is quick enough to ask of every cell.
pub(super) fn heads_names(cell: &str) -> bool {
    cell.len() < 80 && matches!(known(&stem(&folded(cell))), Some((Key::Name | Key::PartNumber | Key::Description, _)))
}

impl Heading {
    pub(super) fn of(cell: &str) -> Option<Self> {
        let text = folded(cell.get(..cell.floor_char_boundary(200))?);
        let (stem, spaced) = (stem(&text), Vec::from_iter(words(&text)).join(" "));
        let is_end = pattern!(r"\b(min|max|minimum|maximum|wide|tele|weit)\b|최대|최소|광각|망원").is_match(&spaced);
        let (key, rank) =
            match angle(&spaced, &stem).or_else(|| known(&stem)).or_else(|| money(cell, &spaced, &stem))? {
                (Key::Resolution, rank) if pattern!(r"^[^(]*\((v|vertical|height)\)$").is_match(&text) => {
                    (Key::Lines, rank)
                }
                meaning => meaning,
            };
        Some(Self { key, rank, stem, text, is_end })
    }
}

/// A heading of angles of view. A diagonal one is of no use.
fn angle(spaced: &str, stem: &str) -> Option<(Key, usize)> {
    let of_view = pattern!(
        r"(?x) \b(h|v|horizontal|vertical)?[fa]ov\b | (field|angle)s?\ ?of\ ?view | view(ing)?\ ?angle | 화각 | 시야각
        | (bild|blick|sicht|öffnungs|betrachtungs)winkel | (sicht|blick)feld | angle\ de\ vue | ángulo\ de\ visión
        | ^(horizontal|vertical|lens)\ angle"
    );
    let across = pattern!(r"\b(h|hor|horiz|h[fa]ov|hxv|hxvxd|dxhxv)\b|horizontal|수평|가로").is_match(spaced);
    let down = pattern!(r"\b(v|ver|vert|v[fa]ov)\b|verti[ck]al|수직|세로").is_match(spaced);
    let is_diagonal = pattern!(r"\b(d|diag)\b|diagonal|대각").is_match(spaced);
    let is_own = ["fov", "verticalfov"].contains(&stem);
    match (across, down) {
        _ if !of_view.is_match(spaced) || pattern!(r"\b(ir|pir|motion|pan|tilt|beam)\b").is_match(spaced) => None,
        (true, _) => Some((Key::Fov, 0)),
        (false, true) => Some((Key::VerticalFov, usize::from(!is_own))),
        (false, false) => (!is_diagonal).then_some((Key::Fov, 2 - usize::from(is_own))),
    }
}

/// A heading of prices. Those of one rank are equally likely to be meant.
fn money(cell: &str, spaced: &str, stem: &str) -> Option<(Key, usize)> {
    let price = pattern!(
        r"(?x) price | preis | prix | precio | prezzo | prijs | \b(msrp|rrp|srp|uvp|evp|hek|ek|vk)\b
        | 가격 | 단가 | (판매|소비자|공급|대리점|도매|출고|견적|정)가 | ^(dealer|trade|retail|reseller|list|net|netto|gross|brutto)$"
    );
    let no_price = pattern!(
        r"total|extended|gesamt|summe|합계|date|datum|valid|group|gruppe|einheit|change|discount|rabatt|\b(old|previous)\b"
    );
    let install = pattern!(
        r"^(install|installation|labou?r|fitting|montage)(price|cost|fee|preis|kosten)?$|^(설치|시공)(비|단가)"
    );
    let without_currency = Vec::from_iter(words(cell).filter(|word| currency::of(word).is_none())).join(" ");
    let stem = if stem == "price" { stem.to_owned() } else { self::stem(&folded(&without_currency)) };
    let rank = match stem.as_str() {
        _ if install.is_match(&stem) || price.is_match(spaced) && pattern!("install|montage").is_match(spaced) => {
            return Some((Key::Install, 0));
        }
        _ if no_price.is_match(spaced) => return None,
        "price" => 0,
        "unitprice" => 1,
        _ if price.is_match(spaced) || price.is_match(&stem) => 2,
        "cost" | "unitcost" | "kosten" | "금액" => 3,
        _ => currency::of(cell).filter(|code| pattern!("EUR|USD|GBP|CHF|KRW|\\$").is_match(code)).map(|_| 4)?,
    };
    Some((Key::Price, rank))
}
