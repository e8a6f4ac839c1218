//! Price lists as spreadsheets save them.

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
        "SKU\tModel\tResolution\tField of view (°)\tDetect [m]\tUnit price (net, EUR)\n7\tdome\t2688 x 1520\t103\t\t199.9\n8\tfisheye\tn/a\t360\t33.6\t1.299E+03\n",
        "price,detect,fov,pixels,name,notes\n\"$1,299\",33.6 m,360°,,fisheye,\"a,\nb\"\n$199.90,,103°,\"2,688\", dome \nTotal,,463,,\n",
        "name,pixels,fov,detect,price\n,-,deg,m,CHF\nIndoor\ndome,2688,103,,１９９.９０\nfisheye,,360,33.6,Fr. 1'299.–\nTotal:,,,,1498.90\n",
    ];
    for list in lists {
        assert_eq!(with_list("map = '...'", list).unwrap().plans[0].models, clean.models, "{list}");
    }
}

#[test]
fn a_doubtful_cell_is_refused_by_its_name() {
    let cases = [
        (
            "Offer\n\nname;price\na;200\nb;1.299\n",
            "line 5, column 3: cell B5: price is `1.299`, which may mean 1299 or 1.299",
        ),
        (
            "name,price\r\n\"a\r\na\",1\r\n\r\nb,\"1,299\"\r\n",
            "line 5, column 4: cell B4: price is `1,299`, which may mean",
        ),
        ("name;price\na;1,5\nb;2.5\nc;1,299\n", "cell B4: price is `1,299`, which may mean"),
        ("name,price\na,1.5\nb,1.299\n", "cell B3: price is 1.299, but may have two decimals at most"),
        ("name,price,range\na,199,90,\n", "cell D2: the row has 4 cells, but there are 3 headings"),
        ("name,price\na,on request\n", "cell B2: price is `on request`, but must be a number"),
        ("name,price\na,100-200\n", "cell B2: price is `100-200`, but must be a number"),
        ("name,price\na,1.2k\n", "cell B2: price is `1.2k`, but must be a number"),
        ("name,price\na,-5\n", "cell B2: price is -5, but must be from 0"),
        ("name,price\na,5 €\nb,$5\n", "cell B3: this price is in $, but the others are in EUR"),
        ("name,range (ft)\na,30\n", "cell B1: range is in `ft`, but must be in metres"),
        ("name,pixels\na,4 MP\n", "cell B2: pixels is in `MP`, but must be in pixels"),
        ("name,fov\na,400\n", "cell B2: fov is 400, but must be above 0"),
        ("name,Price (net),Price (gross)\na,1,2\n", "cell C1: two columns give the price"),
        ("name,price\na,1\na,2\n", "cell A3: another model has the same name"),
        ("name,price\na,1\n,2\n", "cell A3: a model needs a name"),
        ("name,price\n", "there is no model under these headings"),
        ("dome,200\n", "no row of headings"),
        ("", "the price list is empty"),
    ];
    for (list, cause) in cases {
        assert!(refusal(list).contains(cause), "{}", refusal(list));
    }
}

#[test]
fn the_currency_comes_from_the_list_unless_the_plan_has_one() {
    let won = with_list("...\n", "name,price\na,\"₩150,000\"\n").unwrap().plans.remove(0);
    assert_eq!((won.currency.as_deref(), won.models[0].price), (Some("KRW"), Some(15_000_000)));
    let plan = "version = 2\ncurrency = 'CAD'\nmap = '...'";
    assert_eq!(with_list(plan, "name,price\na,$5\n").unwrap().plans[0].currency.as_deref(), Some("CAD"));
    assert!(with_list(plan, "name,price\na,5 €\n").unwrap_err().message().contains("the price list is in EUR"));
}

#[test]
fn what_is_left_out_is_said() {
    let warnings = with_list("...\n", "name,angle,fov,price\nOutdoor\na,5,90,\n").unwrap().warnings.join("\n");
    assert!(
        ["column `angle`", "row 2 (`Outdoor`)", "no price"].iter().all(|part| warnings.contains(part)),
        "{warnings}"
    );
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
