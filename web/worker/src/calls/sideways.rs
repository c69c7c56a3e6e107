//! Turns a graph on its side when that makes it narrower. Names are wide and low, so a layer of many stacks well.

use super::layout::{Layout, NODE_HEIGHT, Point, layout};

/// The usual pane has room for this.
const NARROW_ENOUGH: f64 = 640.0;

/// Also gives each box's width, which in a sideways graph is that of its column.
pub fn narrowest_layout(widths: Vec<f64>, edges: &[(usize, usize)]) -> (Layout, Vec<f64>) {
    let upright = layout(&widths, edges);
    let turned = (upright.size.0 > NARROW_ENOUGH).then(|| sideways(&widths, edges));
    turned.filter(|(turned, _)| turned.size.0 < upright.size.0).unwrap_or((upright, widths))
}

/// Lays out squares, swaps the axes, and stretches each layer to its widest box.
fn sideways(widths: &[f64], edges: &[(usize, usize)]) -> (Layout, Vec<f64>) {
    let Layout { size, centres, routes } = layout(&vec![NODE_HEIGHT; widths.len()], edges);
    let column_width = |layer: f64| {
        let members = centres.iter().zip(widths).filter(|(centre, _)| centre.1 == layer);
        members.fold(NODE_HEIGHT, |widest, (_, &width)| widest.max(width))
    };
    let mut columns: Vec<(f64, f64)> = Vec::new();
    for &(_, layer) in &centres {
        if columns.iter().all(|column| column.0 != layer) {
            columns.push((layer, column_width(layer)));
        }
    }
    let turn = |(x, y): Point| {
        let stretch =
            |&(layer, width): &(f64, f64)| (width - NODE_HEIGHT) * ((y - layer) / NODE_HEIGHT + 0.5).clamp(0.0, 1.0);
        (y + columns.iter().map(stretch).sum::<f64>(), x)
    };
    let turn_all = |points: &Vec<Point>| points.iter().copied().map(turn).collect();
    let turned =
        Layout { size: turn(size), centres: turn_all(&centres), routes: routes.iter().map(turn_all).collect() };
    (turned, centres.iter().map(|centre| column_width(centre.1)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_broad_graph_turns_and_its_edges_still_meet_its_boxes() {
        let edges: Vec<_> = (1..9).map(|callee| (0, callee)).collect();
        let (turned, widths) = narrowest_layout((0..9).map(|node| 100.0 + f64::from(node)).collect(), &edges);
        assert_eq!((widths[0], widths[1], widths[8]), (100.0, 108.0, 108.0));
        assert!(turned.size.0 < 300.0);
        for (&(from, to), route) in edges.iter().zip(&turned.routes) {
            assert_eq!(route[0].0, turned.centres[from].0 + 50.0);
            assert_eq!(route[route.len() - 1], (turned.centres[to].0 - 54.0, turned.centres[to].1));
        }
    }

    #[test]
    fn a_graph_that_fits_stays_upright() {
        let (upright, _) = narrowest_layout(vec![200.0; 3], &[(0, 1), (0, 2)]);
        assert_eq!(upright.centres[1].1, upright.centres[2].1);
    }
}
