//! Colours, type and spacing.

use crate::Fonts;
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Stroke, TextStyle, Visuals,
    vec2,
};

pub const WELL: Color32 = Color32::from_rgb(0x12, 0x14, 0x19);
pub const BAR: Color32 = Color32::from_rgb(0x18, 0x1b, 0x21);
pub const PANE: Color32 = Color32::from_rgb(0x21, 0x25, 0x2d);
pub const CONTROL: Color32 = Color32::from_rgb(0x31, 0x37, 0x43);
const LIT_CONTROL: Color32 = Color32::from_rgb(0x40, 0x48, 0x58);
pub const TEXT: Color32 = Color32::from_rgb(0xdd, 0xe1, 0xe9);
pub const FAINT: Color32 = Color32::from_rgb(0x98, 0xa1, 0xb3);
pub const ACCENT: Color32 = Color32::from_rgb(0x5e, 0xe6, 0xc0);
pub const CHOSEN: Color32 = Color32::from_rgb(0x1f, 0x5f, 0x58);
pub const WARNING: Color32 = Color32::from_rgb(0xff, 0xd1, 0x66);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x7b, 0x86);

pub fn install(context: &Context, fonts: Fonts) {
    let mut definitions = FontDefinitions::empty();
    for (name, bytes) in [("interface", fonts.interface), ("game", fonts.game), ("mono", fonts.mono)] {
        definitions.font_data.insert(name.into(), FontData::from_static(bytes).into());
    }
    definitions.families.insert(FontFamily::Proportional, vec!["interface".into(), "game".into()]);
    definitions.families.insert(FontFamily::Monospace, vec!["mono".into(), "game".into()]);
    context.set_fonts(definitions);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        let sizes =
            [(TextStyle::Small, 11.0), (TextStyle::Body, 13.0), (TextStyle::Button, 13.0), (TextStyle::Heading, 17.0)];
        style.text_styles.extend(sizes.map(|(role, size)| (role, FontId::proportional(size))));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
        (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(5.0, 5.0), vec2(7.0, 3.0));
        (style.spacing.interact_size, style.spacing.window_margin) = (vec2(36.0, 22.0), Margin::same(14));
        style.interaction.selectable_labels = false;
        style.visuals = visuals();
    });
}

fn visuals() -> Visuals {
    let mut visuals = Visuals { panel_fill: BAR, window_fill: PANE, extreme_bg_color: WELL, ..Visuals::dark() };
    (visuals.warn_fg_color, visuals.error_fg_color, visuals.hyperlink_color) = (WARNING, ERROR, ACCENT);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (CHOSEN, Stroke::new(1.0, Color32::WHITE));
    (visuals.window_stroke, visuals.weak_text_color) = (Stroke::new(1.0, LIT_CONTROL), Some(FAINT));
    let widgets = &mut visuals.widgets;
    let states = [
        &mut widgets.noninteractive,
        &mut widgets.inactive,
        &mut widgets.hovered,
        &mut widgets.active,
        &mut widgets.open,
    ];
    for (state, fill) in states.into_iter().zip([PANE, CONTROL, LIT_CONTROL, CHOSEN, LIT_CONTROL]) {
        (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color) = (fill, fill, TEXT);
        (state.corner_radius, state.expansion, state.bg_stroke.color) = (CornerRadius::same(4), 0.0, fill);
    }
    widgets.noninteractive.bg_stroke.color = CONTROL;
    visuals
}

/// For the tabs of documents, or else of their panes.
pub fn dock(style: &egui::Style, is_for_documents: bool) -> egui_dock::Style {
    let mut dock = egui_dock::Style::from_egui(style);
    let (bar, body) = if is_for_documents { (WELL, BAR) } else { (BAR, PANE) };
    (dock.tab_bar.bg_fill, dock.tab_bar.hline_color, dock.tab_bar.corner_radius) = (bar, body, CornerRadius::ZERO);
    dock.tab_bar.height = if is_for_documents { 30.0 } else { 25.0 };
    (dock.separator.color_idle, dock.separator.color_hovered, dock.separator.color_dragged) = (WELL, ACCENT, ACCENT);
    (dock.separator.width, dock.separator.extra, dock.main_surface_border_stroke) = (2.0, 60.0, Stroke::NONE);
    dock.overlay.selection_color = ACCENT.gamma_multiply(0.3);
    let tab = &mut dock.tab;
    (tab.tab_body.bg_fill, tab.tab_body.stroke, tab.tab_body.corner_radius) = (body, Stroke::NONE, CornerRadius::ZERO);
    tab.tab_body.inner_margin = Margin::same(if is_for_documents { 0 } else { 7 });
    let shown = [&mut tab.active, &mut tab.focused, &mut tab.active_with_kb_focus, &mut tab.focused_with_kb_focus];
    let behind = [
        (&mut tab.inactive, bar, FAINT),
        (&mut tab.inactive_with_kb_focus, bar, TEXT),
        (&mut tab.hovered, CONTROL, TEXT),
    ];
    for (look, fill, text) in shown.into_iter().map(|look| (look, body, TEXT)).chain(behind) {
        (look.bg_fill, look.outline_color, look.text_color) = (fill, fill, text);
    }
    if is_for_documents {
        tab.focused.text_color = ACCENT;
    }
    dock
}
