//! The state as one line of JSON, for a bug report or for the script that drives the playground.

use carom::{Vec2, conserved};

use crate::app::App;
use crate::layout::Layout;
use crate::ui::Ui;

const BALLS_LISTED: usize = 128;

/// Places and speeds are in window points, as the pointer's are.
pub fn log(app: &App, ui: &Ui, layout: &Layout) {
    let (simulation, view, zoom) = (&app.simulation, app.view(layout), layout.zoom);
    let world = &simulation.world;
    let balls = app.scene().bodies(world).take(BALLS_LISTED).map(|ball| {
        let Vec2 { x, y } = view.at(ball.position) * zoom;
        let Vec2 { x: vx, y: vy } = ball.velocity * view.scale * zoom;
        let radius = ball.radius() * view.scale * zoom;
        format!(r#"{{"x":{x},"y":{y},"vx":{vx},"vy":{vy},"radius":{radius}}}"#)
    });
    let areas =
        ui.controls.iter().copied().chain([("stage", layout.stage)]).map(|(label, area)| {
            let [x, y, w, h] = [area.x, area.y, area.w, area.h].map(|length| length * zoom);
            format!(r#""{label}":{{"x":{x},"y":{y},"w":{w},"h":{h}}}"#)
        });
    let point = |Vec2 { x, y }: Vec2| format!(r#"{{"x":{x},"y":{y}}}"#);
    let forecast = app.hand.forecast().filter(|forecast| forecast.is_done()).map(|forecast| {
        let arrows = forecast.impact.into_iter().flatten().map(|leaving| {
            let way = point(leaving.velocity * view.scale * zoom);
            format!(r#"{{"ball":{},"way":{way}}}"#, leaving.ball.index())
        });
        format!(
            r#"{{"steps":{},"arrows":[{}]}}"#,
            forecast.steps,
            arrows.collect::<Vec<_>>().join(",")
        )
    });
    let aim_end = app.scene().aim_ends_at().map(|end| point(view.at(end) * zoom));
    let fields = [
        ("scene", format!("{:?}", app.scene().name())),
        ("forecast", forecast.unwrap_or("null".into())),
        ("aimEnd", aim_end.unwrap_or("null".into())),
        ("steps", simulation.steps.to_string()),
        ("count", app.scene().bodies(world).count().to_string()),
        ("energy", conserved::kinetic_energy(app.scene().bodies(world)).to_string()),
        ("atRest", world.is_at_rest().to_string()),
        ("explaining", simulation.impact.is_some().to_string()),
        ("score", app.scene().score().to_string()),
        ("msPerStep", simulation.plots.milliseconds_a_step().to_string()),
        ("error", app.error.map_or("null".into(), |error| format!("{:?}", error.to_string()))),
        ("balls", format!("[{}]", balls.collect::<Vec<_>>().join(","))),
        ("areas", format!("{{{}}}", areas.collect::<Vec<_>>().join(","))),
    ];
    let fields = fields.map(|(name, value)| format!(r#""{name}":{value}"#));
    macroquad::logging::info!("{{{}}}", fields.join(","));
}
