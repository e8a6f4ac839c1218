//! Price lists as spreadsheets save them.

mod vendors;
mod workbook;

use crate::formats::{ReadOptions, Reading, read};

const CLEAN: &str = "name,pixels,fov,detect,price\ndome,2688,103,,199.90\nfisheye,,360,33.6,1299\n";

fn with_list(plan: &str, list: &str) -> crate::Result<Reading> {
    read(plan.as_bytes(), &ReadOptions::new().models(list.as_bytes())?)
}

fn refusal(list: &str) -> String {
    with_list("map = '...'", list).unwrap_err().to_string()
}

#[test]
fn a_list_means_the_same_however_it_is_saved() {
    let clean = with_list("map = '...'", CLEAN).unwrap().plans.remove(0);
    assert_eq!(clean.models.iter().map(|model| model.price).collect::<Vec<_>>(), [Some(19_990), Some(129_900)]);
    assert_eq!((clean.models[0].settings.pixels, clean.models[1].settings.detect), (Some(2688.0), Some(33.6)));
    let lists = [
        "Name|Pixels|fov_deg|Detect m|List price excl. VAT\ndome|2688|103||199.9\nfisheye||360|33.6|1299\n",
        "\u{feff}Preise, 2026;;\r\n\r\nName;Pixels;FOV;Detect;Price\r\ndome;2.688;103;;199,90\r\nfisheye;;360;33,6;1.299\r\n;;;;\r\n",
        "sep=;\nname;pixels;fov;detect;price\ndome;2688;103;;199,90 €\nfisheye;-;360;33,6;1\u{a0}299,- €\n",
        "SKU\tModel\tResolution\tField of view (°)\tDetect [m]\tUnit price (net, EUR)\n7\tdome\t2688 px\t103\t\t199.9\n8\tfisheye\tn/a\t360\t33.6\t1.299E+03\n",
        "price,detect,fov,pixels,name,notes\n\"$1,299\",33.6 m,360°,,fisheye,\"a,\nb\"\n$199.90,,103°,\"2,688\", dome \nTotal,,463,,\n",
        "name,pixels,fov,detect,price\n,-,deg,m,CHF\nIndoor\ndome,2688,103,,１９９.９０\nfisheye,,360,33.6,Fr. 1'299.–\nTotal:,,,,1498.90\n",
    ];
    for list in lists {
        assert_eq!(with_list("map = '...'", list).unwrap().plans[0].models, clean.models, "{list}");
    }
}

/// Each model as its name and its keys, and then the warnings.
fn told(plan: &str, list: &[u8]) -> (Vec<String>, String) {
    let reading = read(plan.as_bytes(), &ReadOptions::new().models(list).unwrap()).unwrap();
    let model = |(name, model): &(String, _)| {
        let keys = toml::Table::try_from(model).unwrap();
        let mut keys = Vec::from_iter(
            keys.iter().map(|(key, value)| format!("{key}={value}").replace(".0,", ",").replace(".0]", "]")),
        );
        keys.sort();
        format!("{name}: {}", Vec::from_iter(keys.iter().map(|key| key.trim_end_matches(".0"))).join(" "))
    };
    (
        reading.plans[0].to_builder().models.iter().map(model).collect(),
        reading.warnings.iter().map(|warning| format!("{warning}\n")).collect::<String>().trim_end().to_owned(),
    )
}

fn models(list: &str) -> Vec<String> {
    told("map = '...'", list.as_bytes()).0
}

#[test]
fn an_odd_row_is_named_and_never_bought() {
    let cases = [
        ("b,2688,90,\"1,299\"", "the price `1,299` may mean 1299 or 1.299"),
        ("b,2688,90,1.299", "the price `1.299` may mean 1299 or 1.299"),
        ("b,2688,90,199,90", "it has 5 cells, but there are 4 headings"),
        ("b,2688,90,on request", "the price `on request` is not one number"),
        ("b,2688,90,100-200", "the price `100-200` is not one number"),
        ("b,2688,90,1.2k", "the price `1.2k` is not one number"),
        ("b,2688,90,-5", "the price `-5` is not from 0"),
        ("b,2688,90,0.004", "it has no price"),
        ("b,2688,90,", "it has no price"),
        ("b,2688,90,$5\nc,2688,90,5 €\nd,2688,90,6 €", "its price is in `$`, but the others are in EUR"),
        ("b,2688,400,1", "the field of view `400` is no angle"),
        ("b,2688,-90,1", "the field of view `-90` is no angle"),
        ("b,2688,103/84,1", "the field of view `103/84` has several angles"),
        ("b,2688,130° diagonal,1", "it has no horizontal angle"),
        ("b,2688,2.8mm,1", "it has a focal length, but neither"),
        ("b,2688,wide,1", "it has no horizontal angle"),
        ("b,700TVL,90,1", "the resolution `700TVL` is none"),
        ("b,,90,1", "it has no resolution"),
        ("b,2688,90,1\nb,2688,90,2", "another row has the same name"),
        ("b NVR,4K,90,1", "it is no camera"),
        (",2688,90,1", "it has no name"),
    ];
    for (row, cause) in cases {
        let (models, warnings) = told("...\n", format!("name,pixels,fov,price\na,2688,90,149\n{row}\n").as_bytes());
        assert_eq!(models[0], "a: fov=90 pixels=2688 price=149", "{row}");
        assert!(!models.iter().any(|model| model.starts_with('b') && model.contains("price")), "{models:?}");
        assert!(warnings.contains("row 3 (") && warnings.contains(cause), "{row}: {warnings}");
    }
}

#[test]
fn a_list_with_nothing_to_buy_is_refused_with_the_cause() {
    let cases = [
        ("Offer\n\nname;fov;price\na;400;1\n", "line 4, column 3: cell B4: the field of view `400`"),
        ("name,price\ndome,200\n", "no camera that can be bought; row 2 (`dome`): it has no horizontal angle"),
        ("name,fov,price\ndome,90,0\n", "no camera that can be bought; row 2 (`dome`): it has no price"),
        ("name,fov,price\na,90,5 €\nb,90,$5\n", "as many prices in EUR as in $"),
        ("name,Price (net),Price (gross)\na,1,2\n", "cell C1: the columns `Price (net)` and `Price (gross)` each give"),
        ("name,fov,FOV\na,1,2\n", "each give the angle of view"),
        ("name,price\n", "there is no model under these headings"),
        ("dome,200\n", "no row of headings"),
        ("PK\x03\x04 cut short", "cannot be read as an xlsx workbook"),
        ("name,price\n\0", "binary"),
        ("", "the price list is empty"),
    ];
    for (list, cause) in cases {
        assert!(refusal(list).contains(cause), "{}", refusal(list));
    }
}

#[test]
fn one_of_two_prices_is_chosen_by_its_heading_or_letter() {
    let list = b"Model,HFOV,List price,Dealer price\nLark,103,199,149\n";
    assert!(ReadOptions::new().models(list).unwrap_err().to_string().contains("--price-column \"Dealer price\""));
    for (column, price) in [("Dealer price", 14_900), ("dealer", 14_900), ("LIST_PRICE", 19_900), ("C", 19_900)] {
        let options = ReadOptions::new().models_priced_by(list, column).unwrap();
        assert_eq!(read(b"...\n", &options).unwrap().plans[0].models[0].price, Some(price), "{column}");
    }
    for column in ["price", "net", ""] {
        assert!(ReadOptions::new().models_priced_by(list, column).unwrap_err().to_string().contains("`Dealer price`"));
    }
}

#[test]
fn a_list_withdraws_the_prices_that_it_does_not_confirm() {
    let plan = "version = 2\nmap = '...'\n[model.a]\nfov = 80\nprice = 10\n[model.b]\nfov = 80\nprice = 20\n[model.c]\nfov = 80\nprice = 30";
    for row in ["a,,", "a,,0", "a,,0.00 €", "a,,-", "a,,POA", "a,999,5", "a"] {
        let (models, warnings) = told(plan, format!("name,fov,price\n{row}\nb,,25\n").as_bytes());
        assert_eq!(models, ["a: fov=80", "b: fov=80 price=25", "c: fov=80 price=30"], "{row}");
        assert!(warnings.contains("row 2 (`a`)"), "{warnings}");
    }
    assert_eq!(told(plan, b"name,range\na,9\n").0[0], "a: fov=80 price=10 range=9");
}

#[test]
fn a_listed_model_takes_no_optics_from_the_plan() {
    let plan = "version = 2\nmap = '...'\n[defaults]\nfov = 170\ndetect = 500\nvertical_fov = 170\n[model.b]\nfov = 30\nvertical_fov = 17\ndetect = 200";
    let (models, _) = told(plan, b"name,pixels,fov,price\na,1920,80,5\nb,1920,80,6\nc,1920,,1\n");
    assert_eq!(models[0], "a: detect=55 fov=80 pixels=1920 price=5 vertical_fov=45");
    assert_eq!(models[1..], ["b: detect=55 fov=80 pixels=1920 price=6 vertical_fov=45"]);
    assert!(with_list(plan, "name,fov,price\na,80,5\n").unwrap_err().message().contains("it has no resolution"));
}

#[test]
fn the_currency_comes_from_the_list_unless_the_plan_has_one() {
    let won = with_list("...\n", "name,fov,price\na,90,\"₩150,000\"\n").unwrap().plans.remove(0);
    assert_eq!((won.currency.as_deref(), won.models[0].price), (Some("KRW"), Some(15_000_000)));
    let plan = "version = 2\ncurrency = 'CAD'\nmap = '...'";
    assert_eq!(with_list(plan, "name,fov,price\na,90,$5\n").unwrap().plans[0].currency.as_deref(), Some("CAD"));
    assert!(with_list(plan, "name,fov,price\na,90,5 €\n").unwrap_err().message().contains("the price list is in EUR"));
}

#[test]
fn a_saved_plan_keeps_the_models_and_its_comments() {
    let own = "version = 2\nmap = '...' # hall\n\n[model.dome]\nrange = 9\nprice = 1\n\n[[camera]]\nmodel = 'fisheye'\nrow = 0\ncol = 0\n";
    for text in [own, "map = '...' # hall\n"] {
        let reading = with_list(text, &CLEAN.replace("1299", "1299 €")).unwrap();
        let (plan, saved) = (&reading.plans[0], reading.plan_file(&reading.plans[0]).unwrap());
        assert_eq!((plan.models[0].price, plan.models[0].settings.range.is_some()), (Some(19_990), text == own));
        assert!(saved.contains("# hall"), "{saved}");
        assert_eq!(read(saved.as_bytes(), &ReadOptions::new()).unwrap().plans[0], *plan);
    }
}
