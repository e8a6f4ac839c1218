//! What the name of a layer, a class or a block says about its paths: plain words in several languages, and the
//! four-letter codes of the AIA layer guidelines.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::formats::Role;
use crate::formats::outline::Care;

/// What a group of paths is taken for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Use {
    Wall,
    Door,
    Glass,
    /// Doors and windows together.
    Opening,
    /// Its closed lines are zones.
    Room,
    Outside,
    Person,
    Camera,
    /// It stands on the floor, and has a height.
    Obstacle,
    /// Known to be in nobody's way.
    Nothing,
    Unknown,
}

impl From<Role> for Use {
    fn from(role: Role) -> Self {
        match role {
            Role::Floor => Self::Room,
            Role::Wall => Self::Wall,
            Role::Door => Self::Door,
            Role::Glass => Self::Glass,
            Role::Outside => Self::Outside,
            Role::Person => Self::Person,
            Role::Camera => Self::Camera,
        }
    }
}

impl Use {
    /// The word that `--legend` takes for it, and its heading in a list.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Wall => ("wall", "Walls"),
            Self::Door => ("door", "Doors"),
            Self::Glass => ("glass", "Glass"),
            Self::Opening => ("opening", "Doors and windows"),
            Self::Room => ("floor", "Zones"),
            Self::Outside => ("outside", "Outside"),
            Self::Person => ("person", "People"),
            Self::Camera => ("camera", "Cameras"),
            Self::Obstacle => ("obstacle", "Obstacles"),
            Self::Nothing | Self::Unknown => ("nothing", "These block nothing"),
        }
    }
}

/// Notes about a thing, and what lies above or below the floor or is to be taken away.
const NOT_THE_THING: &str = "anno* note text txt dim dimension* iden tag label title* ttlb number schedule legend \
    light* lite mount* hung finish* header head ovhd overhead above below roof ceiling clng footer footing fndn \
    foundation stem demo demoli* cota bemass* beschrift* 치수 标注 寸法";

/// Furniture of any kind, most of which is too low to hide anyone.
const FURNISHINGS: &str =
    "furn* fixt* cabinet* casework case equip* eqpm appliance mobel* moebel* mobili* movili* mueble meuble 가구 家具";

/// The furniture that people cannot stand on or be seen behind, with its likely height in metres.
const FURNITURE: [(&str, f64); 5] = [
    ("racking palletrack* palettenregal* hochregal* palettier", 4.5),
    (
        "rack shelf shelves shelving bookcase bookshel* wardrobe locker regal *regal *schrank spind etagere rayonnage \
        armoire estante* armario scaffal* armadio стеллаж* шкаф* 선반 진열대 货架 書架 书架 棚",
        2.0,
    ),
    ("fridge refrigerator vending frigo* nevera geladeira холодильник* 냉장고 冰箱 冷蔵庫", 1.8),
    ("gondola gondole", 1.8),
    ("counter checkout theke tresen comptoir mostrador bancone прилав* 카운터 柜台 カウンター", 1.1),
];

/// In square metres: a larger room is worth watching, whatever it is called.
const LARGEST_CLOSET: f64 = 12.0;

/// In square metres: a larger room with a toilet or a bed in it is more likely a showroom, or has lost a wall.
const LARGEST_PRIVATE: f64 = 40.0;

const CAMERAS: &str = "camera cctv kamera camara 카메라";

const DOORS: &str = "door doorway gate tur tuer porte puerta porta deur drzwi dorr двер* 문 门 門 扉 ドア";

const GLASS: &str = "window glaz* glass crystal cristal vidrio verre vitrage vetr* glas verglas* curtain curt cwmg prht fenster fenetre ventana finestr* janela raam okn* окн* 창 窗 窓";

const OPENINGS: &str = "opening opng ouverture offnung 建具 창호 门窗";

const WALLS: &str = "wall partition prtn column cols pillar masonry drywall gips* gyps* plasterboard trockenbau placo pladur wand *wand *wande mauer* mur muro muri cloison pared parede \
    paret* tabique muur scian* vagg стен* 벽 기둥 墙 牆 壁 柱";

/// These say nothing if a name also has one of the words above.
const OTHERS: &str = "stair* strs detail* grid axis axes beam slab rail* hral defpoints viewport symb* plumb* pfix sanit* \
    elec* pipe hvac duct tree plant* border";

const ROOMS: &str = "room *room space spce area zone office toilet wc bath washroom kitchen living dining hall hallway lobby \
    corridor entrance entry foyer reception store storage closet pantry laundry utility garage porch patio balcony \
    terrace study lounge meeting conference ward lab workshop warehouse shop supermarket restaurant cafe cafeteria \
    coffee canteen *raum *zimmer buro flur kuche piece salle bureau chambre cuisine sala aula oficina cocina bano \
    dormitorio stanza cucina 실 室 房";

const WASHROOMS: &str = "toilet toilette *toilet *toilette *toiletten toillet* toil tlt wc wcd wcf wch wcm awc dwc bwc watercloset loo \
    privy urinal bath bathrm bathroom washroom restroom lav lavator* latrine shower ensuite bad badezimmer duschbad \
    dusche douche sdb sanitaire bano aseo lavabo retrete inodoro sshh banheiro sanitario bagno bagni badkamer \
    toalet* lazienka badrum baderom vessa zachod koupelna mosdo tuvalet banyo tandas туалет* санузел су уборная \
    ванная душевая τουαλετ* λουτρο שירותים حمام مرحاض 화장실 욕실 샤워실 변소 卫生间 衛生間 洗手间 洗手間 厕所 廁所 男厕 女厕 \
    浴室 トイレ 便所 手洗 化粧室 ห้องน้ำ";

/// Rooms in which people undress or sleep.
const PRIVATE_ROOMS: &str = "bedroom bedrm bdrm bdr bed dorm dormitory changing locker dressing sauna lactation \
    *schlafzimmer schlafen schlafraum kinderzimmer patientenzimmer bettenzimmer umkleid* *umkleide ankleide chambre \
    vestiaire dormitorio recamara habitacion alcoba vestuario vestidor probador quarto vestiario spogliatoi* cameretta \
    slaapkamer kleedkamer sypialnia szatnia przebieralnia sovrum soverom makuuhuone loznice спальн* раздевал* палата \
    침실 안방 탈의실 병실 卧室 臥室 主卧 次卧 更衣 病房 寝室 病室 脱衣";

/// Rooms that hold only things or services.
const CLOSETS: &str = "closet clo clos wic cupboard cpd wardrobe linen shaft duct riser chase vent lightwell void elevator elev lift \
    schacht *schacht aufzug schrank placard gaine ascenseur armario ducto ascensor armadio cavedio ascensore kast \
    шахта лифт 승강기 엘리베이터 电梯 管井 押入 クローゼット";

/// What stands only in a private room.
const FIXTURES: &str = "toilet wc watercloset urinal bidet bathtub tub shower bed inodoro ducha banera cama bett dusche \
    badewanne douche baignoire doccia letto унитаз 변기 马桶 便器";

/// Rooms with no roof or no walls.
const OUTDOORS: &str = "outdoor porch deck patio terrace balcony veranda verandah yard courtyard garden terrasse balkon \
    balcon terraza terrazza jardin garten балкон 발코니 阳台 バルコニー";

/// Words that mean a private room together.
const PRIVATE_PHRASES: [&str; 19] = [
    "patient room",
    "patient rm",
    "exam room",
    "fitting room",
    "change room",
    "guest room",
    "master suite",
    "camera da letto",
    "water closet",
    "rest room",
    "wash room",
    "powder room",
    "en suite",
    "salle de bain",
    "salle d eau",
    "casa de banho",
    "servizi igienici",
    "servicios higienicos",
    "ve sinh",
];

/// Words that mean a washroom only if nothing but the words after them stands beside them, unlike "Men's wear".
const SEXES: &str = "gent gentlemen ladies men women damen herren dames heren hommes femmes caballeros damas senoras";
const BESIDE_SEXES: &str = "s room rm";

/// The part of a layer's name that follows the drawing that it was bound from.
pub(super) fn own_part(name: &str) -> &str {
    name.rsplit(['$', '|']).next().unwrap_or(name)
}

/// Whether a user who writes `word` means `name`.
pub(in crate::formats) fn is_called(name: &str, word: &str) -> bool {
    let folded = |text: &str| text.trim().nfc().collect::<String>().to_lowercase();
    [name, own_part(name)].map(folded).contains(&folded(word))
}

/// The words of `name` in small letters and without accents, parted also where a capital follows a small letter.
/// Two initials in a row, as in `W.C.`, also make a word.
pub(super) fn words(name: &str) -> Vec<String> {
    let bare = name.chars().take(300).nfkd().filter(|&letter| !is_accent(letter)).nfc();
    let (mut spaced, mut before) = (String::new(), ' ');
    for letter in bare {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase().map(|small| if small == 'ł' { 'l' } else { small }));
        before = letter;
    }
    let is_gap = |letter: char| !letter.is_alphabetic() && !is_combining_mark(letter);
    let words = Vec::from_iter(spaced.split(is_gap).filter(|word| !word.is_empty()));
    let initials = words.windows(2).filter(|pair| pair.iter().all(|word| word.chars().count() == 1));
    words.iter().map(|&word| word.to_owned()).chain(initials.map(<[&str]>::concat)).collect()
}

pub(super) fn is_accent(letter: char) -> bool {
    is_combining_mark(letter) && letter < '\u{e00}'
}

/// A known word may be in the plural, `*` stands for any letters, and scripts without spaces match anywhere.
pub(super) fn has(words: &[String], known: &str) -> bool {
    let fits = |word: &String, known: &str| match known.as_bytes() {
        [start @ .., b'*'] => word.as_bytes().starts_with(start),
        [b'*', end @ ..] => word.trim_end_matches('s').as_bytes().ends_with(end),
        _ if known >= "\u{e00}" => !word.is_ascii() && word.contains(&known.nfkc().collect::<String>()),
        _ => matches!(word.strip_prefix(known), Some("" | "s" | "es" | "e" | "en")),
    };
    !words.is_empty() && known.split_ascii_whitespace().any(|known| words.iter().any(|word| fits(word, known)))
}

/// How high the furniture is likely to be that a layer, a block or a label names, if it is high enough to matter.
pub(super) fn likely_height(name: &str) -> Option<f64> {
    let words = words(own_part(name));
    let (_, metres) = FURNITURE.into_iter().find(|(known, _)| has(&words, known))?;
    let is_other =
        [NOT_THE_THING, "room area zone wall upper under bike bicycle cable"].iter().any(|it| has(&words, it));
    (!is_other).then_some(if has(&words, "pallet") { FURNITURE[0].1 } else { metres })
}

/// Whether a name speaks of furniture in general, which a block on such a layer may tell more of.
pub(super) fn is_furnishing(name: &str) -> bool {
    let words = words(own_part(name));
    has(&words, FURNISHINGS) && !has(&words, NOT_THE_THING)
}

pub(super) fn guess(name: &str) -> Use {
    if likely_height(name).is_some() {
        return Use::Obstacle;
    }
    let lists = [
        (NOT_THE_THING, Use::Nothing),
        (FURNISHINGS, Use::Nothing),
        (CAMERAS, Use::Camera),
        (OPENINGS, Use::Opening),
        (DOORS, Use::Door),
        (GLASS, Use::Glass),
        (WALLS, Use::Wall),
        (OTHERS, Use::Nothing),
        (ROOMS, Use::Room),
    ];
    let words = words(own_part(name));
    match lists.iter().find(|(known, _)| has(&words, known)).map_or(Use::Unknown, |list| list.1) {
        Use::Door if has(&words, "window fenster fenetre ventana") => Use::Opening,
        Use::Opening if has(&words, "door") != has(&words, "window") => {
            if has(&words, "door") {
                Use::Door
            } else {
                Use::Glass
            }
        }
        found => found,
    }
}

/// Whether a name speaks of glass.
pub(in crate::formats) fn is_glass(name: &str) -> bool {
    guess(name) == Use::Glass
}

/// Whether a name or a label has a word for a room.
pub(super) fn mentions_room(text: &str) -> bool {
    let words = words(own_part(text));
    has(&words, ROOMS) || has(&words, CLOSETS) || has(&words, OUTDOORS) || speaks_of_privacy(&words)
}

fn speaks_of_privacy(words: &[String]) -> bool {
    let (phrase, is) = (format!(" {}", words.join(" ")), |word, known| has(std::slice::from_ref(word), known));
    has(words, WASHROOMS)
        || has(words, PRIVATE_ROOMS)
        || PRIVATE_PHRASES.iter().any(|known| phrase.contains(&format!(" {known}")))
        || has(words, SEXES) && words.iter().all(|word| is(word, SEXES) || is(word, BESIDE_SEXES))
}

/// The words of each room that a zone's name lists.
fn rooms(name: &str) -> impl Iterator<Item = Vec<String>> {
    // A single letter is an initial, as in "W / C", and no room of its own.
    let rooms =
        Vec::from_iter(name.split(" / ").filter(|room| room.chars().filter(|it| it.is_alphabetic()).count() > 1));
    if rooms.is_empty() { vec![name] } else { rooms }.into_iter().map(words)
}

/// Whether a zone's name lists a room in which people wash, undress or sleep, and besides those only closets.
pub(super) fn is_private(name: &str) -> bool {
    let is_other = |words: &[String]| has(words, "lobby corridor hall hallway store storage lift froide parcel");
    let is_private = |words: &[String]| speaks_of_privacy(words) && !is_other(words);
    rooms(name).any(|words| is_private(&words)) && rooms(name).all(|words| is_private(&words) || has(&words, CLOSETS))
}

/// Whether all the rooms that a zone's name lists are in the open.
fn is_outdoors(name: &str) -> bool {
    rooms(name).all(|words| {
        has(&words, OUTDOORS) && !has(&words, "room centre center shop store enclosed winter restaurant cafe")
    })
}

/// Whether a layer's name speaks of the outline of a building, which stands for its walls if nothing else does.
pub(super) fn is_outline(name: &str) -> bool {
    has(&words(own_part(name)), "outline outerline innerline contour contorno perimet* umriss 외곽*")
}

/// Whether a block or a class draws a toilet, a bath, a shower or a bed.
pub(in crate::formats) fn is_fixture(name: &str) -> bool {
    let words = words(own_part(name));
    has(&words, FIXTURES)
        && !has(&words, "sign tag label door flower plant")
        && !matches!(guess(name), Use::Wall | Use::Door | Use::Glass)
}

/// Whether the name of a block says more about its lines than their layer does.
pub(super) fn is_telling(name: &str) -> bool {
    matches!(guess(name), Use::Door | Use::Glass | Use::Camera | Use::Obstacle) || is_fixture(name)
}

/// Whether all the rooms that a zone's name lists are closets or shafts.
fn is_closet(name: &str) -> bool {
    rooms(name).all(|words| has(&words, CLOSETS) && !has(&words, "lobby corridor hall hallway server data it"))
}

/// What a room of `area` square metres asks of the cameras, by its `name`, or else by a toilet or a bed in it.
pub(in crate::formats) fn care(name: Option<&str>, area: f64, has_fixture: bool) -> Care {
    match name {
        Some(name) if is_private(name) => Care::Private,
        Some(name) if is_closet(name) && area < LARGEST_CLOSET => Care::Spared,
        Some(name) if is_outdoors(name) => Care::Outdoors,
        _ if has_fixture && area < LARGEST_PRIVATE => Care::Private,
        _ => Care::Watched,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_space_is_private_only_if_it_is_nothing_else() {
        let washrooms = "Toilets (2)|MSTR. BATH|WC|여자 화장실|WC / Shower|W.C.|W.C|w/c|W / C|W. C. 2|w-c|ＷＣ|WC1|Acc. W.C.|\
            Gäste-WC|Damentoilette|Water Closet|REST ROOMS|Salle de bains|Baños|S.S.H.H. Aseo|Łazienka|С/У|Туалет|Men's|\
            LADIES ROOM|Herren 2|お手洗い|洗手间|ห้องน้ำ|Nhà vệ sinh|Τουαλέτα|En-suite|BEDROOM / MSTR. BATH|\
            Bed 2 / Closet|Patient room 12|Umkleide Damen|Chambre 1|Dormitorio|Locker room|主卧室";
        washrooms.split('|').for_each(|name| assert!(is_private(name) && mentions_room(name), "{name}"));
        let others = "KITCHEN / BATH|Bed lift|Chambre froide|Closet|Toilet lobby|Badge office|Showroom|Men's wear|W.I.C.|Сушка|Forest room|A / B|Room";
        others.split('|').for_each(|name| assert!(!is_private(name), "{name}"));
    }

    #[test]
    fn names_are_read_as_a_draughtsman_means_them() {
        let cases: [(Use, &[&str]); 8] = [
            (Use::Obstacle, &["A-FURN-SHELF", "Pallet rack 2700", "Refrigerator-2 door", "Aktenschrank"]),
            (
                Use::Wall,
                &["A-WALL", "door plan$0$A-WALL-FULL", "S-COLS", "Außenwände", "01_Murs", "외벽", "ExteriorWalls"],
            ),
            (Use::Door, &["A-DOOR", "Türen", "glass door", "Door Swing Beside", "door openings"]),
            (Use::Glass, &["A-GLAZ", "Fenêtres", "Curtain Wall", "A-WALL-PRHT"]),
            (Use::Opening, &["A-OPENING", "Doors and Windows", "창호"]),
            (Use::Room, &["A-AREA", "Meeting rooms", "Bedrooms", "Locker room", "Space Kitchen"]),
            (
                Use::Nothing,
                &[
                    "A-DOOR-IDEN",
                    "S-STEM-WALL",
                    "A-WALL-DEMO",
                    "WallCabinet",
                    "RACK-TEXT",
                    "Toilets_Details",
                    "A-ANNO-DIMS",
                ],
            ),
            (Use::Unknown, &["0", "Outdoor", "Layer 1", "wallpaper", "Texture"]),
        ];
        for (meant, names) in cases {
            names.iter().for_each(|name| assert_eq!(guess(name), meant, "{name}"));
        }
    }
}
