//! What the words on a sheet say about whole drawings: which floor a plan shows, what is no plan, and what is a site.

use rustc_hash::FxHashSet;

use super::label::Label;
use super::names::{has, words};
use crate::formats::outline::{Shows, Title};

/// No more labels are read, and a title has no more words.
const MOST_LABELS: usize = 5000;
const MOST_WORDS: usize = 6;

const NO_PLAN: &str = "section elevation facade legend detail schedule keyplan *schnitt ansicht legende coupe corte \
    seccion alzado fachada elevacion leyenda sezione prospetto legenda doorsnede gevel przekroj elewacja разрез фасад \
    단면도 입면도 범례 剖面 立面 图例 断面 凡例";

const FLOOR: &str = "floor level storey story etage stock planta piso nivel niveau piano pavimento andar verdieping \
    pietro этаж 층 层 層 階 楼";

/// Words that name a floor by themselves, with its number from the ground floor, if they tell it.
const FLOORS: [(&str, Option<i32>); 4] = [
    ("basement souterrain untergeschoss kellergeschoss ug sotano interrato kelder piwnica подвал 지하 地下", Some(-1)),
    ("erdgeschoss eg rez rdc terreo parter", Some(0)),
    ("obergeschoss og", Some(1)),
    ("mezzanine penthouse dachgeschoss dg", None),
];

/// The same for words that need one for a floor beside them.
const ORDINALS: [(&str, i32); 6] = [
    ("lower", -1),
    ("ground main baja terra begane", 0),
    ("first upper alta primer* primo primeiro premier eerste 一", 1),
    ("second segund* secondo deuxieme tweede 二", 2),
    ("third tercer* terzo troisieme derde 三", 3),
    ("fourth cuart* quarto quatrieme 四", 4),
];

/// With these, a label about a floor is a note on its surface or its height.
const NO_TITLE: &str =
    "finish* ffl drain tile area slab joist box outlet to from above below see of at up down dn line";

const SITE_TITLES: [&str; 9] = [
    "site plan",
    "site layout",
    "plot plan",
    "lageplan",
    "plan de masse",
    "emplazamiento",
    "implantacao",
    "배치도",
    "总平面",
];

/// The ground that people and cars use.
const PAVING: &str = "parking prkg carpark stall paving pavement asphalt driveway forecourt dock stellplatz* parkplatz* zufahrt \
    stationnement estacionamiento aparcamiento parcheggio парковка 주차 停车 駐車";

const LANDSCAPE: &str = "road street avenue sidewalk curb kerb lawn grass landscap* gravel fence easement setback topo \
    strasse gehweg rasen zaun rue trottoir calle acera 도로 道路";

const BUILDINGS: &str = "building bldg footprint house dwelling residence warehouse garage shed barn *gebaude *haus halle \
    batiment maison edificio vivienda casa здание 건물 建筑 建物";

/// The `labels` that could stand under a drawing as its title.
pub(super) fn titles(labels: &[Label]) -> Vec<Title> {
    let title = |label: &Label| {
        let text = Vec::from_iter(label.text.split_whitespace());
        let text = (text.len() <= MOST_WORDS && label.text.len() < 80).then(|| text.join(" "))?;
        Some(Title { shows: shows(&text)?, text, at: label.at, height: label.height })
    };
    labels.iter().filter(|label| label.text.contains(char::is_alphabetic)).take(MOST_LABELS).filter_map(title).collect()
}

fn shows(text: &str) -> Option<Shows> {
    let words = words(text);
    if has(&words, NO_TITLE) {
        return None;
    } else if has(&words, NO_PLAN) {
        return Some(Shows::NoPlan);
    }
    // A number of several digits is a height or a scale.
    let mut numbers =
        text.split(|it: char| !it.is_ascii_digit() && !".,:/".contains(it)).map(|it| it.trim_matches('.'));
    let number = numbers.find_map(|it| it.parse::<i32>().ok().filter(|_| it.len() <= 2));
    if let Some((_, level)) = FLOORS.into_iter().find(|(known, _)| has(&words, known)) {
        return Some(Shows::Floor(level.map(|level| level * number.unwrap_or(1))));
    }
    let sign = if text.contains(" -") && !text.contains(" - ") { -1 } else { 1 };
    let ordinal = ORDINALS.into_iter().find(|(known, _)| has(&words, known)).map(|(_, level)| level);
    (has(&words, FLOOR) && (words.len() > 1 || number.is_some()))
        .then(|| Shows::Floor(ordinal.or(number.map(|number| sign * number))))
}

/// Whether `texts`, which are labels and names of layers, speak of a site and not of the rooms in a building.
pub(super) fn speak_of_site<'a>(texts: impl Iterator<Item = &'a str>) -> bool {
    let texts = texts.filter(|text| text.contains(char::is_alphabetic)).take(MOST_LABELS);
    let (mut is_titled, mut outdoors, mut indoors) = (false, FxHashSet::default(), 0);
    for words in FxHashSet::from_iter(texts).into_iter().map(words) {
        let phrase = words.join(" ");
        is_titled |= SITE_TITLES.iter().any(|title| phrase.contains(title));
        if has(&words, PAVING) || has(&words, LANDSCAPE) {
            outdoors
                .extend(words.chunks(1).filter(|word| has(word, PAVING) || has(word, LANDSCAPE)).map(<[_]>::concat));
        } else {
            indoors += usize::from(super::names::mentions_room(&phrase) && !has(&words, BUILDINGS));
        }
    }
    outdoors.len() >= if is_titled { 1 } else { 4 } && outdoors.len() + usize::from(is_titled) > indoors
}

/// Whether a label or a layer names a whole building.
pub(super) fn is_building(text: &str) -> bool {
    let words = words(text);
    has(&words, BUILDINGS) && !has(&words, "line setback pad for anno* text iden")
}

pub(super) fn is_roof(layer: &str) -> bool {
    let words = words(layer);
    has(&words, "roof dach toiture cubierta 지붕 屋顶") && !has(&words, "anno* text iden")
}

pub(super) fn is_paving(text: &str) -> bool {
    let words = words(text);
    has(&words, PAVING) && !has(&words, "schedule count total required")
}

/// Whether a layer holds the edge of a plot.
pub(super) fn is_boundary(name: &str) -> bool {
    has(&words(name), "prop property boundary bndy parcel* plot lot grundstuck* lindero 대지 红线 敷地")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_tells_a_floor_and_its_number_or_that_it_is_no_plan() {
        let floors = [
            ("GROUND FLOOR PLAN 1:100", Some(0)),
            ("2ND FLOOR", Some(2)),
            ("Level -1", Some(-1)),
            ("2. OG", Some(2)),
            ("Planta baja", Some(0)),
            ("지하 2층", Some(-2)),
            ("TOP FLOOR", None),
        ];
        floors.into_iter().for_each(|(text, level)| assert_eq!(shows(text), Some(Shows::Floor(level)), "{text}"));
        ["Section 1-1", "North elevation", "LEGEND"].iter().for_each(|it| assert_eq!(shows(it), Some(Shows::NoPlan)));
        ["Floor drain", "Kitchen", "up to first floor", "Level -6.000"]
            .iter()
            .for_each(|it| assert_eq!(shows(it), None));
    }
}
