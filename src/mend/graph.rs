//! All the cheapest ways through a game, and what they agree on.

use rustc_hash::FxHashSet;

use super::script::Script;
use crate::record::Mend;

/// A state at some place in the game.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Node(u32);

/// What a way pays for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Choice {
    Mend(Mend),
    /// The turn of this index was played as it is written, against the rules.
    Stood(usize),
    /// The numbers before the turn of this index are wrong, and no turn is missing.
    Gap(usize),
    WrongResult,
}

impl Choice {
    pub fn mend(&self) -> Option<&Mend> {
        match self {
            Choice::Mend(mend) => Some(mend),
            _ => None,
        }
    }
}

struct Edge {
    from: Node,
    to: Node,
    choice: Option<Box<Choice>>,
}

/// The edges into a node come before the edges out of it.
#[derive(Default)]
pub(super) struct Graph {
    edges: Vec<Edge>,
    nodes: u32,
    last: Option<Node>,
}

/// One choice of an explanation.
pub(super) struct Decision {
    pub choice: Choice,
    /// What other explanations of the same cost have in its place. Empty if they all have this.
    pub rivals: Vec<Choice>,
}

/// A value for each node.
struct ByNode<T>(Vec<T>);

impl<T> std::ops::Index<Node> for ByNode<T> {
    type Output = T;

    fn index(&self, node: Node) -> &T {
        &self.0[node.0 as usize]
    }
}

impl<T> std::ops::IndexMut<Node> for ByNode<T> {
    fn index_mut(&mut self, node: Node) -> &mut T {
        &mut self.0[node.0 as usize]
    }
}

impl Graph {
    pub const START: Node = Node(0);

    pub fn new_node(&mut self) -> Node {
        self.nodes += 1;
        Node(self.nodes)
    }

    /// The node in which all ways end.
    pub fn new_last_node(&mut self) -> Node {
        let node = self.new_node();
        self.last = Some(node);
        node
    }

    pub fn add_edge(&mut self, from: Node, to: Node, choice: Option<Box<Choice>>) {
        self.edges.push(Edge { from, to, choice });
    }

    pub fn is_finished(&self) -> bool {
        self.last.is_some()
    }

    /// The choices, in the order of play, of a way that mends least.  `None` if there are more than `most`.
    pub fn explanation(mut self, script: &Script, most: usize) -> Option<Vec<Decision>> {
        let last = self.last?;
        let last = self.drop_dead_ends(last);
        let way = self.way_with_fewest_mends(last);
        if way.len() > most {
            return None;
        }
        let is_certain = |choice: &&Choice| !self.can_avoid(&[choice], last);
        let certain: Vec<&Choice> = way.iter().copied().filter(is_certain).collect();
        let certain_mends: Vec<&Mend> = certain.iter().filter_map(|choice| choice.mend()).collect();
        let game_with = |choice: &Choice| {
            // Two changes inside turns always give two games.
            let mend = choice.mend().filter(|mend| mend.kind.moves_turns())?;
            let mut mends = certain_mends.clone();
            mends.push(mend);
            Some(script.mended(mends))
        };
        let mut decisions = Vec::new();
        for &choice in &way {
            let rivals = if certain.contains(&choice) {
                Vec::new()
            } else {
                self.rivals_with_other_games(choice, &way, last, game_with)
            };
            decisions.push(Decision {
                choice: choice.clone(),
                rivals,
            });
        }
        Some(decisions)
    }

    /// Mends that give the same game are one mend. For example, a missing turn may go above or below a repeated line
    /// that is removed. `game_with` gives a hash of the game that a choice makes, or `None` if no other can make it.
    fn rivals_with_other_games<'a>(
        &'a self,
        choice: &'a Choice,
        way: &[&Choice],
        last: Node,
        game_with: impl Fn(&Choice) -> Option<u64>,
    ) -> Vec<Choice> {
        let own_game = game_with(choice);
        let mut alike = vec![choice];
        while self.can_avoid(&alike, last) {
            let alike_before = alike.len();
            let mut games = FxHashSet::default();
            let mut rivals = Vec::new();
            for rival in self.rivals(&alike, way, last) {
                let game = game_with(rival);
                if game.is_some() && game == own_game {
                    alike.push(rival);
                } else if game.is_none_or(|game| games.insert(game)) {
                    rivals.push(rival.clone());
                }
            }
            // Only the nearest ways give rivals, so one that is alike may have hidden a true one.
            if alike.len() == alike_before {
                return rivals;
            }
        }
        Vec::new()
    }

    /// Keeps only what lies on a way to the end, and numbers the nodes anew. Gives the last.
    fn drop_dead_ends(&mut self, last: Node) -> Node {
        let mut leads_on = self.by_node(false);
        leads_on[last] = true;
        for edge in self.edges.iter().rev() {
            leads_on[edge.from] |= leads_on[edge.to];
        }
        self.edges.retain(|edge| leads_on[edge.to]);
        let mut renamed = self.by_node(Graph::START);
        self.nodes = 0;
        for edge in &mut self.edges {
            if renamed[edge.to] == Graph::START {
                self.nodes += 1;
                renamed[edge.to] = Node(self.nodes);
            }
            edge.from = renamed[edge.from];
            edge.to = renamed[edge.to];
        }
        renamed[last]
    }

    fn by_node<T: Clone>(&self, value: T) -> ByNode<T> {
        ByNode(vec![value; self.nodes as usize + 1])
    }

    fn way_with_fewest_mends(&self, last: Node) -> Vec<&Choice> {
        // For each node, the fewest mends on a way to it, and that way's last edge.
        let mut mends = self.by_node(0);
        let mut best_edge = self.by_node(None);
        for edge in &self.edges {
            let count = mends[edge.from]
                + u32::from(matches!(edge.choice.as_deref(), Some(Choice::Mend(_))));
            if best_edge[edge.to].is_none() || count < mends[edge.to] {
                mends[edge.to] = count;
                best_edge[edge.to] = Some(edge);
            }
        }
        let mut way = Vec::new();
        let mut node = last;
        while let Some(edge) = best_edge[node] {
            way.extend(edge.choice.as_deref());
            node = edge.from;
        }
        way.reverse();
        way
    }

    fn can_avoid(&self, avoided: &[&Choice], last: Node) -> bool {
        let mut is_reached = self.by_node(false);
        is_reached[Graph::START] = true;
        for edge in &self.edges {
            let is_open = edge
                .choice
                .as_deref()
                .is_none_or(|choice| !avoided.contains(&choice));
            is_reached[edge.to] |= is_reached[edge.from] && is_open;
        }
        is_reached[last]
    }

    /// The choices of the ways that avoid these and otherwise differ least from `way`.
    fn rivals(&self, avoided: &[&Choice], way: &[&Choice], last: Node) -> Vec<&Choice> {
        const UNREACHED: u32 = u32::MAX / 4;
        let difference = |edge: &Edge| match edge.choice.as_deref() {
            Some(other) if avoided.contains(&other) => UNREACHED,
            Some(other) if !way.contains(&other) => 1,
            _ => 0,
        };
        let mut from_start = self.by_node(UNREACHED);
        let mut to_end = self.by_node(UNREACHED);
        from_start[Graph::START] = 0;
        for edge in &self.edges {
            from_start[edge.to] = from_start[edge.to].min(from_start[edge.from] + difference(edge));
        }
        to_end[last] = 0;
        for edge in self.edges.iter().rev() {
            to_end[edge.from] = to_end[edge.from].min(to_end[edge.to] + difference(edge));
        }
        let mut seen = FxHashSet::default();
        let mut rivals = Vec::new();
        for edge in &self.edges {
            if let Some(other) = edge.choice.as_deref()
                && difference(edge) == 1
                && from_start[edge.from] + 1 + to_end[edge.to] == to_end[Graph::START]
                && seen.insert(other)
            {
                rivals.push(other);
            }
        }
        rivals
    }
}
