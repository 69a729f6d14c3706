//! Tilesheets. A frame is cut from its sheet when first asked for, so a huge grid costs nothing.

use super::{BodyShape, Frame, FrameId, Library, fault_in};
use crate::Result;
use crate::assets::pictures::PictureId;
use glam::IVec2;
use gondwana_formats::internal::TerrainSet;
use gondwana_formats::{Extra, FrameOverride, FrameRef, Image, RegionDef, SheetDef, nearest_name, unknown_name};
use rustc_hash::FxHashMap;
use std::ops::Index;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SheetId(pub u32);

#[derive(Clone)]
pub struct Sheet {
    pub def: Arc<SheetDef>,
    /// The GTS file, or nothing for a sheet that a script made.
    pub(super) file: Option<String>,
    /// False while the world is at a moment before it was asked for.
    pub(super) is_known: bool,
    pub(super) image: Arc<Image>,
    pub(super) layout: Arc<RegionIndex>,
    pub(super) frames: FxHashMap<(usize, IVec2), FrameId>,
    /// The frames that a reload took away, with their region and cell, in case a later one brings them back.
    pub(super) dropped: Vec<(String, IVec2, FrameId)>,
}

impl Sheet {
    pub fn region(&self, name: &str) -> Result<&RegionDef> {
        Ok(&self.def.regions[self.layout.region_index(&self.def, name)?])
    }
}

/// A sheet's regions, and the frames that differ from them, in the form that is quick to search.
#[derive(Default)]
pub(super) struct RegionIndex {
    /// By name, and by name in lower case.
    regions: FxHashMap<String, usize>,
    overrides: FxHashMap<(usize, IVec2), FrameOverride>,
    shapes: FxHashMap<(usize, IVec2), BodyShape>,
}

impl RegionIndex {
    pub(super) fn of(def: &SheetDef, library: &mut Library) -> Result<Self> {
        let mut layout = Self::default();
        // Backwards, so that the first of two wins.
        let regions = || def.regions.iter().enumerate().rev();
        layout.regions.extend(regions().map(|(index, region)| (region.name.to_lowercase(), index)));
        for (index, region) in regions() {
            layout.regions.insert(region.name.clone(), index);
            layout.overrides.extend(region.frames.iter().rev().map(|&own| ((index, IVec2::new(own.x, own.y)), own)));
            for (cell, outline) in region.outlines() {
                layout.shapes.insert((index, cell.into()), library.shape_of_outline(&outline)?);
            }
        }
        Ok(layout)
    }

    fn region_index(&self, def: &SheetDef, name: &str) -> Result<usize> {
        let known = self.regions.get(name).or_else(|| self.regions.get(&name.to_lowercase()));
        known.map_or_else(|| region_index(def, name), |&index| Ok(index))
    }

    /// As [`locate_frame`].
    pub(super) fn locate(&self, def: &SheetDef, region: &str, cell: IVec2) -> Result<usize> {
        check_cell(def, self.region_index(def, region)?, cell)
    }

    /// `place` is the region's sheet and its index there.
    pub(super) fn cut(&self, region: &RegionDef, place: (SheetId, usize), cell: IVec2, picture: PictureId) -> Frame {
        let shape = self.shapes.get(&(place.1, cell)).copied().unwrap_or_default();
        let own = self.overrides.get(&(place.1, cell));
        Frame {
            picture,
            size: region.tile.into(),
            overhang: region.overhang,
            stand: region.map().and_then(|map| map.stand).map(IVec2::from),
            insets: own.and_then(|frame| frame.insets).unwrap_or(region.insets),
            collision: own.and_then(|frame| frame.collision).unwrap_or(region.collision),
            shape,
            region: Some(place),
            cell,
        }
    }
}

fn region_index(def: &SheetDef, name: &str) -> Result<usize> {
    let (names, lower) = (def.regions.iter().map(|region| region.name.as_str()), name.to_lowercase());
    let exact = names.clone().position(|known| known == name);
    let found = exact.or_else(|| names.clone().position(|known| known.to_lowercase() == lower));
    found.ok_or_else(|| format!("sheet '{}': {}", def.name, unknown_name("region", name, names)))
}

/// The index of a region, which must have a frame at `cell`.
pub fn locate_frame(def: &SheetDef, region: &str, cell: IVec2) -> Result<usize> {
    check_cell(def, region_index(def, region)?, cell)
}

fn check_cell(def: &SheetDef, index: usize, cell: IVec2) -> Result<usize> {
    let [columns, rows] = def.regions[index].grid();
    if !(0..columns).contains(&cell.x) || !(0..rows).contains(&cell.y) {
        return Err(format!(
            "frame ({}, {}) is outside region '{}' of sheet '{}', which has {columns} x {rows} frames, counted from 0",
            cell.x, cell.y, def.regions[index].name, def.name
        ));
    }
    Ok(index)
}

impl Index<SheetId> for Library {
    type Output = Sheet;

    fn index(&self, id: SheetId) -> &Sheet {
        &self.sheets[id.0 as usize]
    }
}

impl Library {
    /// The sheet with this name, or in this GTS file.
    pub fn sheet(&mut self, name_or_path: &str) -> Result<SheetId> {
        if let Some(&id) = self.sheet_names.get(name_or_path) {
            return Ok(id);
        }
        let found = self.catalog.sheet(name_or_path).map_err(|faults| {
            // The catalog cannot offer the sheets that scripts made.
            let made = self.sheets.iter().filter(|sheet| sheet.file.is_none()).map(|sheet| &sheet.def.name);
            match nearest_name(name_or_path, made).filter(|_| !self.catalog.has_sheet(name_or_path)) {
                Some(nearest) => unknown_name("tilesheet", name_or_path, [nearest]),
                None => faults.to_string(),
            }
        })?;
        let mut namesakes = self.filed_sheets.get(&found.def.name).into_iter().flatten();
        let id = match namesakes.find(|&&id| self[id].file.as_ref() == Some(&found.file)) {
            Some(&id) => id,
            None => self.add_sheet(found.def, Some(found.file))?,
        };
        self.sheets[id.0 as usize].is_known = true;
        self.sheet_names.insert(name_or_path.to_owned(), id);
        Ok(id)
    }

    /// Adds a sheet whose image path starts at the game's root. It takes over its name from any earlier sheet.
    pub fn define_sheet(&mut self, def: SheetDef) -> Result<SheetId> {
        let name = def.name.clone();
        let id = self.add_sheet(Arc::new(def), None)?;
        if !name.is_empty() {
            self.sheet_names.insert(name, id);
        }
        Ok(id)
    }

    /// As [`Library::define_sheet`], unless the sheet of its name is alike. Says whether it took the place of another.
    pub(crate) fn share_sheet(&mut self, def: &Arc<SheetDef>) -> Result<bool> {
        let old = self.sheet_names.get(&def.name).map(|&id| self[id].def == *def);
        if old != Some(true) {
            let id = self.add_sheet(def.clone(), None)?;
            self.sheet_names.insert(def.name.clone(), id);
        }
        Ok(old == Some(false))
    }

    /// The terrain sets of all loaded sheets, the latest first.
    pub(crate) fn terrain_sets(&self) -> impl Iterator<Item = &Arc<TerrainSet>> {
        let regions = self
            .sheets
            .iter()
            .rev()
            .filter(|sheet| sheet.is_known)
            .filter_map(|sheet| sheet.def.regions.first()?.extras());
        regions.flat_map(|extras| &extras.terrains)
    }

    pub(super) fn add_sheet(&mut self, def: Arc<SheetDef>, file: Option<String>) -> Result<SheetId> {
        let image = self.sheet_image(&def, file.as_deref())?;
        let (id, layout) = (SheetId(self.sheets.len() as u32), Arc::new(RegionIndex::of(&def, self)?));
        if file.is_some() {
            self.filed_sheets.entry(def.name.clone()).or_default().push(id);
        }
        self.sheets.push(Sheet {
            def,
            file,
            is_known: true,
            image,
            layout,
            frames: FxHashMap::default(),
            dropped: Vec::new(),
        });
        Ok(id)
    }

    /// Loads a sheet's image, and checks that the regions fit it.
    pub(super) fn sheet_image(&mut self, def: &SheetDef, file: Option<&str>) -> Result<Arc<Image>> {
        let placed = |record: &Extra, message: String| match file {
            Some(file) => fault_in(file, record, format!("sheet '{}': {message}", def.name)),
            None => message,
        };
        let path = def.image.path(self.catalog.files(), file.unwrap_or_default());
        let path = path.map_err(|fault| placed(&def.extra, fault.to_string()))?;
        let (_, image) = self.load_image(&path, def.mask).map_err(|message| placed(&def.extra, message))?;
        let faults = def.faults_on_image(image.width(), image.height());
        if faults.is_empty() {
            return Ok(image);
        }
        Err(faults.into_iter().map(|(region, fault)| placed(&region.extra, fault)).collect::<Vec<_>>().join("\n"))
    }

    pub fn frame(&mut self, id: SheetId, region: &str, cell: IVec2) -> Result<FrameId> {
        let sheet = &self.sheets[id.0 as usize];
        if let Some(&frame) = sheet.frames.get(&(sheet.layout.region_index(&sheet.def, region)?, cell)) {
            return Ok(frame);
        }
        let def = sheet.def.clone();
        let index = sheet.layout.locate(&def, region, cell)?;
        let region = &def.regions[index];
        let picture = self.pictures.add(sheet.image.clone(), region.frame_rect(cell.x, cell.y));
        let frame = sheet.layout.cut(region, (id, index), cell, picture);
        let frame = self.add_frame(frame, (&def.name, &region.name, cell));
        self.sheets[id.0 as usize].frames.insert((index, cell), frame);
        Ok(frame)
    }

    /// The frame that a definition file refers to.
    pub(crate) fn referenced_frame(&mut self, reference: &FrameRef) -> Result<FrameId> {
        if let Some(frame) = self.lone_frame(reference) {
            return frame;
        }
        let sheet = self.sheet(&reference.sheet)?;
        self.frame(sheet, &reference.region, IVec2::new(reference.x, reference.y))
    }
}
