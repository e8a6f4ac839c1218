//! Reads a document's file as a plan, with the choices that the user has made so far, and shows its drawing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use image::codecs::png::PngEncoder;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::description::{Description, require_editable};
use super::documents::{Bytes, Document, Documents, Id};
use super::refusal::{Refusal, Result, worded};
use super::{lock, stamp};
use crate::formats::preview::{Preview, format_of, names, preview};
use crate::formats::text::decode;
use crate::{Error, Format, Hint, Kind, Message, Plan, ReadOptions, Reading};

/// In metres: the width that an image is shown at until its scale is set.
const FIRST_WIDTH: f64 = 30.0;

/// The symbols of a text map and the names of a level are cut here.
const MOST_NAMES: usize = 300;

#[derive(Deserialize)]
pub(super) struct Import {
    id: Id,
    file: PathBuf,
    reading: Choices,
}

/// What is left out is guessed.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Choices {
    page: Option<usize>,
    case: Option<usize>,
    width: Option<f64>,
    /// The N of a scale of 1:N, in place of the width.
    ratio: Option<f64>,
    /// The metres in one unit of a model that declares none.
    unit: Option<f64>,
    crop: Option<[f64; 4]>,
    cell_size: Option<f64>,
    gap: Option<f64>,
    threshold: Option<u8>,
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    unknown: Option<Kind>,
    /// A role's word, a height or "nothing", for each name.
    legend: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Imported {
    format: String,
    /// Whether it is a drawing, which can be shown as it is.
    is_drawn: bool,
    /// Of a plan file in the folder.
    stamp: Option<String>,
    cases: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    plan: Option<Description>,
    /// Why there is no plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<Refusal>,
    /// Each layer or pen, and what it was taken for.
    layers: Vec<(String, &'static str)>,
    /// Those of a text map, or the names in a level.
    symbols: Vec<String>,
    warnings: Vec<Advice>,
    is_scale_guessed: bool,
    /// Whether nothing supports its scale.
    lacks_scale: bool,
}

/// A warning, with the choices that it proposes.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Advice {
    text: String,
    #[cfg_attr(test, schemars(with = "BTreeMap<String, Value>"))]
    choices: Value,
    is_about_scale: bool,
    /// Whether it says that the whole reading looks wrong.
    is_doubt: bool,
}

impl Choices {
    /// `plan` with these in its drawing, so that it can be read again in the same way.
    fn noted_in(&self, plan: &Plan) -> Plan {
        let mut plan = plan.clone();
        for drawing in plan.drawings_mut() {
            (drawing.crop, drawing.gap, drawing.threshold) = (self.crop, self.gap, self.threshold);
            drawing.legend = Some(self.legend.clone()).filter(|legend| !legend.is_empty());
        }
        plan
    }

    fn options(&self, format: Format) -> Result<ReadOptions> {
        let width = self.width.or((format == Format::Image).then_some(FIRST_WIDTH));
        let mut options = self.page.into_iter().fold(ReadOptions::new(), ReadOptions::page);
        options = width.into_iter().fold(options, ReadOptions::width);
        options = self.ratio.into_iter().fold(options, ReadOptions::paper_scale);
        options = self.unit.into_iter().fold(options, ReadOptions::scale);
        options = self.crop.into_iter().fold(options, ReadOptions::crop);
        options = self.cell_size.into_iter().fold(options, ReadOptions::cell_size);
        options = self.gap.into_iter().fold(options, ReadOptions::gap);
        options = self.threshold.into_iter().fold(options, ReadOptions::threshold);
        options = self.unknown.into_iter().fold(options, ReadOptions::unknown);
        for (name, word) in &self.legend {
            options = options.meaning(name, word)?;
        }
        Ok(options)
    }
}

impl Import {
    /// A file that cannot be read with these choices is no refusal, since other choices may do.
    pub(super) fn reply(self, documents: &Documents) -> Result<Imported> {
        let document = documents.get(&self.id)?;
        let bytes = load(documents, &document, &self.file)?;
        let format = format_of(&bytes, &self.file, !self.reading.legend.is_empty())?;
        let stamp = (format == Format::Plan && !document.is_uploaded()).then(|| stamp(&bytes[..]));
        let is_drawn = format == Format::Image || format.is_vector();
        let mut reply = Imported { format: format.to_string(), is_drawn, stamp, cases: 1, ..Imported::default() };
        let named = Arc::new(Mutex::new(Vec::new()));
        let options = self.with_files(self.reading.options(format)?, documents, document, named.clone());
        // Whatever is wrong with the file, reading it says so.
        reply.symbols = names(&bytes, format, &options, MOST_NAMES).unwrap_or_default();
        let read = self.read(&bytes, format, &options);
        documents.with(&self.id, |document| {
            document.allowed.extend(lock(&named).drain(..).filter(|_| read.is_ok()));
            Ok(())
        })?;
        match read {
            Ok((reading, plan)) => {
                let is_guessed = format == Format::Image || reading.warnings.iter().any(is_about_scale);
                reply.is_scale_guessed =
                    is_guessed && self.reading.width.or(self.reading.ratio).or(self.reading.unit).is_none();
                let is_supported = reading.scale.as_ref().is_none_or(|scale| scale.is_supported);
                reply.lacks_scale = !is_supported || format == Format::Image && self.reading.width.is_none();
                let advice = |warning| advice(warning, reading.doubts().contains(warning));
                reply.warnings = reading.warnings.iter().map(advice).collect();
                (reply.cases, reply.layers, reply.plan) = (reading.plans.len(), reading.layers, Some(plan));
            }
            Err(fault) => reply.fault = Some(fault),
        }
        Ok(reply)
    }

    /// `options` with the files that `document` may read. Those that it reads from the disk are noted in `named`.
    fn with_files(
        &self,
        options: ReadOptions,
        documents: &Documents,
        document: Document,
        named: Arc<Mutex<Vec<PathBuf>>>,
    ) -> ReadOptions {
        // Only a file that the user opened from the disk is trusted to name others there.
        let is_trusted = self.file == Path::new(&document.source) && !document.is_uploaded();
        let host = documents.host.clone();
        options.path(&self.file).resolver(move |file: &Path| {
            if is_trusted && document.upload(file).is_none() {
                lock(&named).push(file.to_owned());
                return host.read(file);
            }
            document.read(&*host, file)
        })
    }

    fn read(&self, bytes: &[u8], format: Format, options: &ReadOptions) -> Result<(Reading, Description)> {
        let reading = crate::read(bytes, options)?;
        let case = self.reading.case.unwrap_or(1);
        let plan =
            reading.plans.get(case.wrapping_sub(1)).ok_or_else(|| Refusal::new(format!("there is no case {case}")))?;
        require_editable(plan)?;
        let text = if format == Format::Plan {
            decode(bytes)?
        } else {
            reading.plan_file(&self.reading.noted_in(plan))?.into()
        };
        let description = Description::of(&text)?;
        Ok((reading, description))
    }
}

fn advice(warning: &Message, is_doubt: bool) -> Advice {
    let proposed = warning.hints().filter_map(|(hint, value)| {
        let choice: Value = match hint {
            Hint::Gap | Hint::CellSize => serde_json::from_str(value?).ok()?,
            Hint::Crop => serde_json::from_str(&format!("[{}]", value?)).ok()?,
            _ => return None,
        };
        Some((hint.name(), choice))
    });
    // What to do about the scale and the layers needs no words, since their controls are beside the warning.
    let has_control =
        is_about_scale(warning) || warning.hints().any(|(hint, value)| hint == Hint::Legend && value.is_some());
    let whole = worded(warning);
    let text = whole.rsplit_once("; ").filter(|_| has_control).map_or(&*whole, |(finding, _)| finding);
    let text = match text.split_once("; a zone's ") {
        Some((finding, _)) => format!("{finding}; you can change that under Needs"),
        None => text.to_owned(),
    };
    Advice { text, choices: proposed.collect(), is_about_scale: is_about_scale(warning), is_doubt }
}

fn is_about_scale(warning: &Message) -> bool {
    warning.hints().any(|(hint, _)| matches!(hint, Hint::Width | Hint::Scale))
}

fn load(documents: &Documents, document: &Document, file: &Path) -> Result<Vec<u8>> {
    document.read(&*documents.host, file).map_err(|cause| Refusal::io(&format!("read {}", file.display()), &cause))
}

#[derive(Deserialize)]
pub(super) struct Page {
    id: Id,
    file: PathBuf,
    page: usize,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct ShownDrawing {
    #[serde(flatten)]
    preview: Preview,
    /// The address of its pixels.
    image: Option<String>,
}

impl Page {
    pub(super) fn reply(self, documents: &Documents) -> Result<ShownDrawing> {
        let bytes = load(documents, &documents.get(&self.id)?, &self.file)?;
        let mut preview = preview(&bytes, &self.file, self.page)?;
        let mut address = None;
        if let Some(mut image) = preview.image.take() {
            // The grey paper of a photograph would dull every colour under it.
            let paper = u32::from(crate::formats::Backdrop::paper(&image));
            image.iter_mut().for_each(|grey| *grey = (u32::from(*grey) * 255 / paper).min(255) as u8);
            let mut png = Vec::new();
            image.write_with_encoder(PngEncoder::new(&mut png)).map_err(Error::bug)?;
            address = Some(format!("data:image/png;base64,{}", String::from(Bytes(png.into()))));
        }
        Ok(ShownDrawing { preview, image: address })
    }
}

/// A price list, with an empty building that has the `model` and `defaults` of the plan that it is for.
#[derive(Deserialize)]
pub(super) struct Prices {
    /// By default the example.
    data: Option<Bytes>,
    known: Box<crate::PlanBuilder>,
    price_column: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Priced {
    /// All models of the plan once the list is added.
    #[cfg_attr(test, schemars(with = "BTreeMap<String, crate::ModelEntry>"))]
    models: Value,
    /// That of the list.
    currency: Option<String>,
    warnings: Vec<String>,
}

impl Prices {
    pub(super) fn reply(self) -> Result<Priced> {
        let list = self.data.as_ref().map_or(&include_bytes!("../../examples/prices.csv")[..], |data| &data.0);
        let options = match &self.price_column {
            Some(column) => ReadOptions::new().models_priced_by(list, column)?,
            None => ReadOptions::new().models(list)?,
        };
        let reading = self.known.build_with(&options)?;
        let (plan, warnings) = (&reading.plans[0], reading.warnings.iter().map(worded).collect());
        let models = Description::of(&reading.plan_file(plan)?)?.0.remove("model").unwrap_or_default();
        Ok(Priced { models, currency: plan.currency.clone(), warnings })
    }
}
