//! The library's public API, read from the source, so that no change to it passes unnoticed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;

use syn::{Attribute, Fields, ImplItem, Item, Type, UseTree, Visibility};

use crate::support::{files_under, repository};

fn items_of(file: &Path) -> Vec<Item> {
    let items = syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap().items.into_iter();
    items.map(|item| if let Item::Macro(call) = &item { call.mac.parse_body().unwrap_or(item) } else { item }).collect()
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn names_in(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => names_in(&path.tree),
        UseTree::Group(group) => group.items.iter().flat_map(names_in).collect(),
        UseTree::Name(name) => vec![name.ident.to_string()],
        _ => panic!("lib.rs exports each item by its own name"),
    }
}

fn exported_names() -> BTreeSet<String> {
    let exports = items_of(&repository().join("src/lib.rs")).into_iter().flat_map(|item| match item {
        Item::Use(export) if is_public(&export.vis) => names_in(&export.tree),
        Item::Mod(module) if is_public(&module.vis) => vec![module.ident.to_string()],
        _ => Vec::new(),
    });
    exports.collect()
}

/// Keeps the attributes that a user's code can depend on.
fn trim(attributes: &mut Vec<Attribute>) {
    attributes
        .retain(|attribute| ["derive", "non_exhaustive", "cfg"].iter().any(|kept| attribute.path().is_ident(kept)));
}

fn trim_member(member: &mut ImplItem, of_trait: bool) -> bool {
    match member {
        ImplItem::Fn(function) => {
            trim(&mut function.attrs);
            function.block.stmts.clear();
            is_public(&function.vis)
        }
        ImplItem::Const(constant) => {
            trim(&mut constant.attrs);
            is_public(&constant.vis)
        }
        _ => of_trait,
    }
}

/// The name that a public `item` has or belongs to. All that users cannot see is taken out of it.
fn outline(item: &mut Item) -> Option<String> {
    let (attributes, visibility, name) = match item {
        Item::Fn(function) => {
            function.block.stmts.clear();
            (&mut function.attrs, &function.vis, &function.sig.ident)
        }
        Item::Struct(structure) => {
            if let Fields::Named(fields) = &mut structure.fields {
                fields.named = fields.named.iter().filter(|field| is_public(&field.vis)).cloned().collect();
            }
            structure.fields.iter_mut().for_each(|field| trim(&mut field.attrs));
            (&mut structure.attrs, &structure.vis, &structure.ident)
        }
        Item::Enum(choice) => {
            choice.variants.iter_mut().for_each(|variant| trim(&mut variant.attrs));
            (&mut choice.attrs, &choice.vis, &choice.ident)
        }
        Item::Type(alias) => (&mut alias.attrs, &alias.vis, &alias.ident),
        Item::Impl(block) => {
            let of_trait = block.trait_.is_some();
            block.items.retain_mut(|member| trim_member(member, of_trait));
            trim(&mut block.attrs);
            let Type::Path(owner) = &*block.self_ty else { return None };
            return (of_trait || !block.items.is_empty()).then_some(owner.path.segments.last()?.ident.to_string());
        }
        _ => return None,
    };
    trim(attributes);
    is_public(visibility).then(|| name.to_string())
}

fn printed(item: Item) -> String {
    let mut file = syn::parse_file("").unwrap();
    file.items.push(item);
    prettyplease::unparse(&file).replace("(mut self", "(self").replace(" mut self", " self")
}

#[test]
fn the_public_api_is_kept() {
    let source = repository().join("src");
    let is_core = |file: &&Path| {
        !["cli/commands", "contest", "render/terminal"].iter().any(|part| file.starts_with(source.join(part)))
    };
    let mut api: BTreeMap<String, Vec<String>> = exported_names().into_iter().map(|name| (name, Vec::new())).collect();
    let files = files_under(&source);
    let files = files.iter().map(AsRef::as_ref).filter(is_core).filter(|file| file.extension() == Some("rs".as_ref()));
    for file in files {
        // All that is public in a public module is listed under that module.
        let folder = file.strip_prefix(&source).unwrap().iter().next().unwrap().to_str().unwrap();
        let module = api.contains_key(folder).then(|| folder.to_owned());
        for mut item in items_of(file) {
            if let Some(texts) = outline(&mut item).and_then(|name| api.get_mut(module.as_ref().unwrap_or(&name))) {
                texts.push(
                    module.as_ref().map(|module| format!("// in {module}\n")).unwrap_or_default() + &printed(item),
                );
            }
        }
    }
    for (name, texts) in &mut api {
        assert!(!texts.is_empty(), "{name} is exported, and this test does not find it");
        texts.sort_by_key(|text| (text.contains("impl "), text.clone()));
    }
    insta::assert_snapshot!(api.into_values().map(|texts| texts.concat()).collect::<Vec<_>>().join("\n"));
}

/// These traits come from private fields, so the snapshot cannot see them go.
const _: () = {
    use floorsight::*;

    const fn crosses_threads<T: Send + Sync + 'static>() {}
    const fn is_plain_data<T: Send + Sync + UnwindSafe + RefUnwindSafe + 'static>() {}
    crosses_threads::<Control>();
    is_plain_data::<(Plan, Reading, Error, CameraAnswer, EscapeAnswer, SneakAnswer)>();
    is_plain_data::<(ReadOptions, AimOptions, PlaceOptions, EscapeOptions, SneakOptions)>();
};
