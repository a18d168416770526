//! Everything round the stage: the menu, the controls, the plots and the help.

use carom::Error;
use macroquad::prelude::{KeyCode, Rect};

use crate::app::App;
use crate::canvas::{CENTRE, LEFT, centre};
use crate::layout::{Layout, MENU_ROW, columns, inset, take_row};
use crate::scenes::Then;
use crate::simulation::DT;
use crate::theme::{CORAL, DIM, GOLD, INK, MINT, RAISED, SKY};
use crate::ui::{TEXT, Ui};

const KEYS: [(&str, &str); 11] = [
    ("1 to 9", "Choose a scene"),
    ("Space", "Pause, or go on from an impact"),
    ("N", "Take one step"),
    ("S", "Slow motion"),
    ("R", "Reset the scene"),
    ("E", "Stop at impacts and explain them"),
    ("G, D", "Gravity and drag, in the sandbox"),
    ("M, T", "Move balls, or shoot them"),
    ("←, →", "Flippers"),
    ("L", "Log the state to the console"),
    ("H", "Show or hide this help"),
];

pub fn show(app: &mut App, ui: &mut Ui, layout: &Layout) -> Result<(), Error> {
    let is_covered =
        |plots: &Rect| app.simulation.impact.is_some() && layout.numbers.overlaps(plots);
    let covered = layout.plots.as_ref().is_some_and(is_covered);
    if let Some(plots) = layout.plots.filter(|_| !covered) {
        app.simulation.plots.draw(&mut ui.canvas, plots);
    }
    if let Some(impact) = &app.simulation.impact {
        impact.draw_numbers(&mut ui.canvas, layout.numbers);
    }
    hint(app, ui, layout.hint);
    let outcome = controls(app, ui, layout.controls, covered);
    menu(app, ui, layout.menu);
    if app.help {
        help(ui, layout.stage);
    }
    outcome
}

fn menu(app: &mut App, ui: &mut Ui, area: Rect) {
    use KeyCode::{Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9};

    let y = area.y + 15.0;
    for (x, rise, colour) in [(6.0, 4.0, CORAL), (13.0, -7.0, GOLD), (19.0, 4.0, SKY)] {
        ui.canvas.disc([area.x + x, y + rise].into(), 6.0, colour);
    }
    ui.canvas.text("carom", [area.x + 33.0, y - 1.0], 20.0, LEFT, INK);

    let mut tab = Rect::new(area.x + 106.0, area.y, 0.0, 30.0);
    let keys = [Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9];
    for (index, (scene, key)) in app.scenes.iter().zip(keys).enumerate() {
        tab.w = ui.canvas.text_width(scene.name(), TEXT) + 18.0;
        if tab.y == area.y && tab.right() > area.right() - 34.0 {
            (tab.x, tab.y) = (area.x, tab.y + MENU_ROW);
        }
        if ui.button(scene.name(), tab, index == app.current, key) {
            (app.current, app.reset) = (index, true);
        }
        tab.x += tab.w + 4.0;
    }
    let corner = Rect::new(area.right() - 30.0, area.y, 30.0, 30.0);
    app.help ^= ui.button("?", corner, app.help, KeyCode::H);
}

fn controls(app: &mut App, ui: &mut Ui, mut column: Rect, covered: bool) -> Result<(), Error> {
    let (simulation, scene) = (&mut app.simulation, &mut *app.scenes[app.current]);
    let [pause, step, slow, reset] = columns(take_row(&mut column, 30.0, 6.0), 4.0);
    if ui.button("Pause", pause, !simulation.is_running(), KeyCode::Space) {
        (simulation.paused, simulation.impact) = (simulation.is_running(), None);
    }
    if ui.button("Step", step, false, KeyCode::N) {
        simulation.single_step(scene)?;
    }
    simulation.slow ^= ui.button("Slow", slow, simulation.slow, KeyCode::S);
    app.reset |= ui.button("Reset", reset, false, KeyCode::R);
    if scene.has_a_world()
        && ui.switch("Explain impacts", &mut column, &mut simulation.explain, Some(KeyCode::E))
    {
        simulation.impact = None;
    }
    if !covered {
        app.reset |= scene.controls(ui, &mut column, &mut simulation.world)? == Then::Reset;
    }
    Ok(())
}

fn hint(app: &App, ui: &mut Ui, area: Rect) {
    let (words, colour) = match (app.error, &app.simulation.impact) {
        (Some(error), _) => (error.to_string(), CORAL),
        (_, Some(_)) => {
            ("Only the normal parts change. Click or press Space to go on.".into(), INK)
        }
        _ if app.hand.is_aiming() => {
            ("Time waits while you aim. Let go where you began to call it off.".into(), INK)
        }
        _ if app.simulation.is_running()
            && app.simulation.plots.milliseconds_a_step() > DT * 1e3 =>
        {
            ("Slower than real time: a step takes longer than it lasts.".into(), CORAL)
        }
        _ => (app.scene().hint().into(), DIM),
    };
    let (lines, middle) = (ui.canvas.wrap(&words, TEXT, area.w), centre(area));
    for (index, line) in lines.iter().enumerate() {
        let y = middle.y + 17.0 * (index as f32 - (lines.len() - 1) as f32 / 2.0);
        ui.canvas.text(line, [middle.x, y], TEXT, CENTRE, colour);
    }
}

fn help(ui: &mut Ui, stage: Rect) {
    let (middle, height) = (centre(stage), 24.0 * KEYS.len() as f32 + 36.0);
    let card = Rect::new(middle.x - 170.0, middle.y - height / 2.0, 340.0, height);
    ui.canvas.end_layer();
    ui.canvas.rect(card, 12.0, RAISED);
    let mut rest = inset(card, 18.0);
    for (keys, effect) in KEYS {
        let y = centre(take_row(&mut rest, 24.0, 0.0)).y;
        ui.canvas.text(keys, [rest.x, y], TEXT, LEFT, MINT);
        ui.canvas.text(effect, [rest.x + 70.0, y], TEXT, LEFT, INK);
    }
}
