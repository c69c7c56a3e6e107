//! Draws a small directed graph from the top down, by Sugiyama's method.
//!
//! Each connected part is drawn alone. Its cycles are broken, its nodes are put in *layers*, and an edge gets a *bend*
//! in each layer that it passes. Nodes and bends are *slots*: each layer's are ordered to cross few edges, then moved
//! towards their neighbours. The parts are set side by side, in rows.

pub type Point = (f64, f64);

pub const NODE_HEIGHT: f64 = 28.0;
const LAYER_GAP: f64 = 52.0;
const NODE_GAP: f64 = 22.0;
const BEND_GAP: f64 = 14.0;
const PORT_GAP: f64 = 14.0;
const PART_GAP: f64 = 30.0;
/// How far a self-call's loop stands out, to the right of its node.
const LOOP_WIDTH: f64 = 16.0;
/// A part that would end past this starts a new row.
const ROW_WIDTH: f64 = 680.0;
const MARGIN: f64 = 8.0;
const SWEEPS: usize = 12;
const CURVE_SEGMENTS: u8 = 10;
/// A curve is straight for this long at each end, to leave room for an arrowhead.
const STUB: f64 = 7.0;

#[derive(Debug, Default)]
pub struct Layout {
    pub size: Point,
    /// One for each node.
    pub centres: Vec<Point>,
    /// One for each edge, from its source's border to its target's.
    pub routes: Vec<Vec<Point>>,
}

/// Places boxes of these widths. An edge is two indices into them.
pub fn layout(widths: &[f64], edges: &[(usize, usize)]) -> Layout {
    let mut graph = Graph::new(widths, edges);
    let (mut size, mut corner) = ((0.0_f64, 0.0_f64), (MARGIN, MARGIN));
    for mut layers in graph.parts() {
        graph.order(&mut layers);
        let width = graph.spread(&layers);
        if corner.0 > MARGIN && corner.0 + width > ROW_WIDTH.max(size.0) {
            corner = (MARGIN, size.1 + PART_GAP);
        }
        for &slot in layers.iter().flatten() {
            let slot = &mut graph.slots[slot];
            slot.x += corner.0;
            slot.y = corner.1 + slot.layer as f64 * (NODE_HEIGHT + LAYER_GAP) + NODE_HEIGHT / 2.0;
            size = (size.0.max(corner.0 + width), size.1.max(slot.y + NODE_HEIGHT / 2.0));
        }
        corner.0 += width + PART_GAP;
    }
    Layout {
        size: (size.0 + MARGIN, size.1 + MARGIN),
        centres: graph.slots[..widths.len()].iter().map(|slot| (slot.x, slot.y)).collect(),
        routes: edges.iter().enumerate().map(|(edge, &(source, _))| graph.route(edge, source)).collect(),
    }
}

const ABOVE: usize = 0;
const BELOW: usize = 1;

#[derive(Default)]
struct Slot {
    /// 0 for a bend.
    width: f64,
    loop_width: f64,
    layer: usize,
    /// The neighbours [`ABOVE`] and [`BELOW`], each with the edge that leads there.
    links: [Vec<(usize, usize)>; 2],
    /// The centre. Until the layers are spread, `x` is the slot's rank in its layer.
    x: f64,
    y: f64,
}

type Layers = Vec<Vec<usize>>;

struct Graph {
    /// The nodes, then the bends.
    slots: Vec<Slot>,
    /// Each edge's slots, from the top down.
    chains: Vec<Vec<usize>>,
}

impl Graph {
    fn new(widths: &[f64], edges: &[(usize, usize)]) -> Self {
        let mut slots: Vec<_> = widths.iter().map(|&width| Slot { width, ..Slot::default() }).collect();
        // An edge that goes against this order closes a cycle, and is laid out reversed.
        let order = callers_first(widths.len(), edges);
        let rank = |node| order.iter().position(|&each| each == node);
        let downward: Vec<_> = edges.iter().map(|&(a, b)| if rank(a) <= rank(b) { (a, b) } else { (b, a) }).collect();
        for &node in &order {
            for &(top, bottom) in downward.iter().filter(|&&(top, bottom)| top == node && bottom != node) {
                slots[bottom].layer = slots[bottom].layer.max(slots[top].layer + 1);
            }
        }
        let mut chains = Vec::new();
        for (edge, &(top, bottom)) in downward.iter().enumerate() {
            let mut chain = vec![top];
            for layer in slots[top].layer + 1..slots[bottom].layer {
                chain.push(slots.len());
                slots.push(Slot { layer, ..Slot::default() });
            }
            if top == bottom {
                slots[top].loop_width = LOOP_WIDTH;
            } else {
                chain.push(bottom);
            }
            for pair in chain.windows(2) {
                slots[pair[0]].links[BELOW].push((pair[1], edge));
                slots[pair[1]].links[ABOVE].push((pair[0], edge));
            }
            chains.push(chain);
        }
        Self { slots, chains }
    }

    /// The connected parts, with lone nodes last. Depth-first order draws a tree with no crossing.
    fn parts(&self) -> Vec<Layers> {
        let (mut parts, mut lone, mut seen) = (Vec::new(), Vec::new(), vec![false; self.slots.len()]);
        for root in 0..self.slots.len() {
            let (mut layers, mut pending) = (Layers::new(), vec![root]);
            while let Some(index) = pending.pop() {
                if !std::mem::replace(&mut seen[index], true) {
                    let slot = &self.slots[index];
                    layers.resize(layers.len().max(slot.layer + 1), Vec::new());
                    layers[slot.layer].push(index);
                    pending.extend(slot.links.iter().flat_map(|side| side.iter().rev()).map(|link| link.0));
                }
            }
            match layers.len() {
                0 => {}
                1 => lone.push(layers),
                _ => parts.push(layers),
            }
        }
        parts.append(&mut lone);
        parts
    }

    /// Sorts each layer by its neighbours' ranks, downwards and upwards in turn, and keeps the best order found.
    fn order(&mut self, layers: &mut Layers) {
        layers.iter().for_each(|layer| self.rank(layer));
        let mut best = (self.crossings(layers), layers.clone());
        for (layer, side) in sweeps(layers.len()) {
            let mut keyed: Vec<_> = layers[layer].iter().map(|&slot| (self.pull(slot, &[side]).0, slot)).collect();
            sort(&mut keyed);
            layers[layer] = keyed.iter().map(|&(_, slot)| slot).collect();
            self.rank(&layers[layer]);
            if layer == [layers.len() - 1, 0][side] {
                let crossings = self.crossings(layers);
                if crossings < best.0 {
                    best = (crossings, layers.clone());
                }
            }
        }
        *layers = best.1;
    }

    fn rank(&mut self, layer: &[usize]) {
        for (rank, &slot) in layer.iter().enumerate() {
            self.slots[slot].x = (rank as f64 + 0.5) / layer.len() as f64;
        }
    }

    fn crossings(&self, layers: &Layers) -> usize {
        let mut count = 0;
        for layer in layers {
            let mut earlier_ends: Vec<f64> = Vec::new();
            for &slot in layer {
                let ends = self.slots[slot].links[BELOW].iter().map(|link| self.slots[link.0].x);
                count += ends.clone().map(|end| earlier_ends.iter().filter(|&&x| x > end).count()).sum::<usize>();
                earlier_ends.extend(ends);
            }
        }
        count
    }

    /// Where a slot's neighbours on these sides would have it, and how strongly. Long edges pull to be straight.
    fn pull(&self, slot: usize, sides: &[usize]) -> (f64, f64) {
        const OWN_WEIGHT: f64 = 1e-6;
        let slot = &self.slots[slot];
        let (mut sum, mut weights) = (slot.x * OWN_WEIGHT, OWN_WEIGHT);
        for &(neighbour, _) in sides.iter().flat_map(|&side| &slot.links[side]) {
            let neighbour = &self.slots[neighbour];
            let weight = if slot.width + neighbour.width == 0.0 { 8.0 } else { 1.0 };
            (sum, weights) = (sum + neighbour.x * weight, weights + weight);
        }
        (sum / weights, weights)
    }

    /// Gives each slot its `x`, counted from the part's left edge, and returns the part's width.
    fn spread(&mut self, layers: &Layers) -> f64 {
        layers.iter().for_each(|layer| self.settle(layer, &[]));
        for (layer, _) in sweeps(layers.len()).chain(sweeps(layers.len())) {
            self.settle(&layers[layer], &[ABOVE, BELOW]);
        }
        let (mut left, mut right) = (f64::MAX, f64::MIN);
        for slot in layers.iter().flatten().map(|&slot| &self.slots[slot]) {
            left = left.min(slot.x - slot.width / 2.0);
            right = right.max(slot.x + slot.width / 2.0 + slot.loop_width);
        }
        layers.iter().flatten().for_each(|&slot| self.slots[slot].x -= left);
        right - left
    }

    /// Puts a layer's slots as near to where they are pulled as their order and the gaps allow.
    fn settle(&mut self, layer: &[usize], sides: &[usize]) {
        // With each slot's offset in a packed layer taken away, slots that touch share one position.
        struct Run {
            first: usize,
            position: f64,
            weight: f64,
        }
        let (mut runs, mut offsets) = (Vec::<Run>::new(), Vec::new());
        for (index, &slot) in layer.iter().enumerate() {
            let offset = index.checked_sub(1).map_or(0.0, |last| offsets[last] + self.distance(layer[last], slot));
            offsets.push(offset);
            let (wish, weight) = self.pull(slot, sides);
            let mut run = Run { first: index, position: wish - offset, weight };
            while let Some(left) = runs.pop_if(|left| left.position > run.position) {
                let weight = left.weight + run.weight;
                let position = (left.position * left.weight + run.position * run.weight) / weight;
                run = Run { first: left.first, position, weight };
            }
            runs.push(run);
        }
        let mut end = layer.len();
        for run in runs.iter().rev() {
            (run.first..end).for_each(|index| self.slots[layer[index]].x = run.position + offsets[index]);
            end = run.first;
        }
    }

    /// The least distance between the centres of two slots that are side by side.
    fn distance(&self, left: usize, right: usize) -> f64 {
        let (left, right) = (&self.slots[left], &self.slots[right]);
        let gap = if left.width.min(right.width) == 0.0 { BEND_GAP } else { NODE_GAP };
        (left.width + right.width) / 2.0 + left.loop_width + gap
    }

    /// Where an edge meets a slot. A node's edges fan out in the order of their other ends.
    fn port(&self, slot: usize, side: usize, edge: usize) -> Point {
        let slot = &self.slots[slot];
        let mut ends: Vec<_> = slot.links[side].iter().map(|&(other, edge)| (self.slots[other].x, edge)).collect();
        sort(&mut ends);
        let (rank, count) = (ends.iter().take_while(|end| end.1 != edge).count() as f64, ends.len() as f64);
        let gap = PORT_GAP.min(slot.width / (count + 1.0));
        (slot.x + (rank - (count - 1.0) / 2.0) * gap, slot.y + [-0.5, 0.5][side] * NODE_HEIGHT)
    }

    /// An edge curves only between layers, where there is no node to hit.
    fn route(&self, edge: usize, source: usize) -> Vec<Point> {
        let chain = &self.chains[edge];
        if let [node] = chain[..] {
            let Slot { x, y, width, .. } = self.slots[node];
            let shape = [(0.0, -7.0), (0.7, -7.0), (0.92, -5.0), (1.0, 0.0), (0.92, 5.0), (0.7, 7.0), (0.0, 7.0)];
            return shape.iter().map(|(out, down)| (x + width / 2.0 + out * LOOP_WIDTH, y + down)).collect();
        }
        let mut points = Vec::new();
        for pair in chain.windows(2) {
            let (top, bottom) = (self.port(pair[0], BELOW, edge), self.port(pair[1], ABOVE, edge));
            points.push(top);
            for step in 0..=CURVE_SEGMENTS {
                // A cubic Bézier curve that is vertical at both ends.
                let t = f64::from(step) / f64::from(CURVE_SEGMENTS);
                let (across, down) = (t * t * (3.0 - 2.0 * t), t * (1.5 - 1.5 * t + t * t));
                points.push((top.0 + (bottom.0 - top.0) * across, top.1 + STUB + (LAYER_GAP - 2.0 * STUB) * down));
            }
            points.push(bottom);
        }
        if chain[0] != source {
            points.reverse();
        }
        points
    }
}

/// Reverse postorder, starting from the nodes that nothing leads to.
fn callers_first(count: usize, edges: &[(usize, usize)]) -> Vec<usize> {
    let sources = (0..count).filter(|&node| edges.iter().all(|&(from, to)| to != node || from == node));
    let (mut order, mut seen, mut path) = (Vec::new(), vec![false; count], Vec::new());
    for root in sources.chain(0..count) {
        path.extend((!seen[root]).then_some(root));
        while let Some(&node) = path.last() {
            seen[node] = true;
            match edges.iter().find(|&&(from, to)| from == node && !seen[to]) {
                Some(&(_, next)) => path.push(next),
                None => order.extend(path.pop()),
            }
        }
    }
    order.reverse();
    order
}

/// The layers downwards and upwards in turn, each with the side that was visited just before it.
fn sweeps(layers: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..SWEEPS * layers).map(move |turn| match (turn % layers, turn / layers % 2) {
        (step, ABOVE) => (step, ABOVE),
        (step, _) => (layers - 1 - step, BELOW),
    })
}

fn sort(keyed: &mut [(f64, usize)]) {
    wavepass_core::sort::by(keyed, |a, b| a.0.total_cmp(&b.0));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A seeded graph, with cycles, self-calls and lone nodes.
    fn random_graph(mut seed: u64) -> (Vec<f64>, Vec<(usize, usize)>) {
        let mut below = |limit: usize| {
            seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (seed >> 33) as usize % limit
        };
        let count = 1 + below(25);
        let widths = (0..count).map(|_| 30.0 + below(150) as f64).collect();
        (widths, (0..below(40)).map(|_| (below(count), below(count))).collect())
    }

    #[test]
    fn nodes_lie_apart_and_edges_join_their_ends_without_entering_a_node() {
        for seed in 0..200 {
            let (widths, edges) = random_graph(seed);
            let Layout { size, centres, routes } = layout(&widths, &edges);
            // Negative inside the node's box, and 0 on its border.
            let distance = |node: usize, (x, y): Point| {
                let (centre_x, centre_y) = centres[node];
                ((x - centre_x).abs() - widths[node] / 2.0).max((y - centre_y).abs() - NODE_HEIGHT / 2.0)
            };
            for (a, &(x, y)) in centres.iter().enumerate() {
                assert!(x - widths[a] / 2.0 > 0.0 && x + widths[a] / 2.0 < size.0 && y < size.1, "seed {seed}");
                let is_apart = |b: usize| {
                    (x - centres[b].0).abs() > (widths[a] + widths[b]) / 2.0 || (y - centres[b].1).abs() > NODE_HEIGHT
                };
                assert!((0..a).all(is_apart), "seed {seed}");
            }
            for (&(from, to), route) in edges.iter().zip(&routes) {
                assert!(distance(from, route[0]).abs() < 1e-6, "seed {seed}");
                assert!(distance(to, route[route.len() - 1]).abs() < 1e-6, "seed {seed}");
                for pair in route.windows(2) {
                    let middle = (pair[0].0.midpoint(pair[1].0), pair[0].1.midpoint(pair[1].1));
                    assert!((0..widths.len()).all(|node| distance(node, middle) > 0.0), "seed {seed}");
                }
            }
        }
    }

    #[test]
    fn a_needless_crossing_is_removed() {
        // In depth-first order, 0's callees would be 2 then 3, and 1's call of 2 would cross 0's call of 3.
        let x: Vec<_> = layout(&[50.0; 4], &[(0, 2), (0, 3), (1, 2)]).centres.iter().map(|centre| centre.0).collect();
        assert_eq!(x[0] < x[1], x[3] < x[2]);
    }
}
