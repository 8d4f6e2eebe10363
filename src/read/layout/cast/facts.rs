//! What the fields of a log say of its players: which name, id, seat and colour go together.

use std::collections::HashMap;

use super::labelled::{name_by_labels_in_entries, name_by_labels_in_keys, take_chosen_colours};
use super::players::Cast;
use super::senses::{Fact, Senses, Topic, facts};
use super::talk::colour_of;
use crate::read::layout::fields::integer;
use crate::read::layout::labels::Mover;
use crate::read::layout::marks::{self, Mark, unescaped};
use crate::record::Assumed;
use crate::rules::Side;

/// So many users of a file are known by their ids.
const MAX_PEOPLE: usize = 200_000;
/// A larger number beside a colour is an id, and no score or count of pips.
const MAX_FIGURE_OF_A_SIDE: i64 = 360;
/// At most this many rows are looked at near the start of a game, and as many after its last turn. Twice this many of
/// their fields are used.
const MAX_FACTS: usize = 200;

/// The users of a file, as its table of users or its rows of logins give them.
#[derive(Clone, Default)]
pub(in crate::read::layout) struct People {
    name_by_id: HashMap<String, String>,
    /// The id that was first seen with each name. A namesake with another id is another player.
    id_by_name: HashMap<String, String>,
}

impl People {
    /// Notes the id and the name of each user in a row that belongs to no game. `is_known` says that the file's games
    /// have keys, so that such a row is surely about something else. Without it, only a list such as `users` counts.
    pub fn note(&mut self, row: &[Mark], text: &str, senses: &Senses, is_known: bool) {
        let is_of_user = |fact: &Fact| is_known || fact.sense.is_in_list_of_users;
        let all: Vec<Fact> = facts(row, text, senses).filter(is_of_user).collect();
        for entry in all.chunk_by(|left, right| left.element == right.element) {
            let with_topic = |topic| {
                let all = entry.iter().filter(|fact| fact.sense.topic == topic);
                all.min_by_key(|fact| fact.sense.owner.len())
            };
            if self.name_by_id.len() < MAX_PEOPLE
                && let (Some(id), Some(name)) = (with_topic(Topic::Id), with_topic(Topic::Name))
                && id.sense.colour.is_none()
                && id.sense.place.is_none()
                && (is_known || id.value.len() > 1)
            {
                self.name_by_id
                    .entry(id.value.into())
                    .or_insert_with(|| unescaped(name.value));
            }
        }
    }

    fn distinct_name(&mut self, name: &str, id: &str) -> String {
        match self.id_by_name.get(name) {
            Some(first) if first != id => return format!("{name} ({id})"),
            None if self.id_by_name.len() < MAX_PEOPLE => {
                self.id_by_name.insert(name.into(), id.into());
            }
            _ => {}
        }
        name.into()
    }
}

/// What the fields of one row say of one person.
#[derive(Default)]
struct Person {
    name: Option<String>,
    /// A text under a name that may mean anything, or an id that is the only name.
    doubtful_name: Option<String>,
    id: Option<String>,
    seat: Option<String>,
    colour: Option<Side>,
    place: Option<usize>,
    owner: Vec<String>,
}

impl Person {
    fn take(&mut self, topic: Topic, value: String) {
        let is_number = integer(&value).is_some();
        match topic {
            _ if topic != Topic::Name
                && (topic == Topic::Colour || value.len() > 2)
                && colour_of(&value).is_some() =>
            {
                self.colour = self.colour.or(colour_of(&value))
            }
            Topic::Player if is_number => self.id = self.id.take().or(Some(value)),
            Topic::Name => self.name = self.name.take().or(Some(value)),
            Topic::Player => self.doubtful_name = Some(value),
            Topic::Id => self.id = Some(value),
            Topic::Seat | Topic::Colour => self.seat = Some(value),
            _ if !is_number => self.doubtful_name = self.doubtful_name.take().or(Some(value)),
            _ => {}
        }
    }

    fn values(&self) -> impl Iterator<Item = &String> {
        [&self.name, &self.doubtful_name, &self.id, &self.seat]
            .into_iter()
            .flatten()
    }

    fn is_of_side(&self) -> bool {
        self.colour.is_some() || self.place.is_some()
    }

    /// Whether the fields are surely about one of the two players.
    fn is_player(&self) -> bool {
        self.name.is_some()
            || (self.is_of_side() && (self.doubtful_name.is_some() || self.id.is_some()))
    }
}

fn persons(rows: &[&[Mark]], text: &str, senses: &Senses) -> Vec<Person> {
    let mut persons: Vec<Person> = Vec::new();
    let mut count = 0;
    for row in rows {
        let has_play = row.iter().any(Mark::is_play);
        let mut keys: Vec<(u16, &[String])> = Vec::new();
        let first = persons.len();
        for fact in facts(row, text, senses) {
            let sense = fact.sense;
            let is_wanted = match sense.topic {
                Topic::Id => !has_play || !sense.owner.is_empty() || sense.path.len() > 3,
                // As in `"rewards": {"white": -1}`.
                Topic::Player if sense.owner.len() > 1 => {
                    integer(fact.value).is_none_or(|number| number > MAX_FIGURE_OF_A_SIDE)
                }
                Topic::Name | Topic::Colour | Topic::Seat | Topic::Player => true,
                Topic::Unknown => integer(fact.value).is_none(),
                _ => false,
            };
            count += usize::from(is_wanted);
            if !is_wanted || count > 2 * MAX_FACTS {
                continue;
            }
            // `"players": ["north", "south"]`.
            let inside = fact
                .value
                .strip_prefix(['[', '('])
                .and_then(|rest| rest.strip_suffix([']', ')']));
            if let Some((left, right)) = inside.and_then(|inside| inside.split_once(',')) {
                for (place, value) in [left, right]
                    .into_iter()
                    .enumerate()
                    .filter(|_| sense.topic != Topic::Unknown && !right.contains(','))
                {
                    let mut person = Person {
                        place: Some(place),
                        ..Person::default()
                    };
                    person.take(
                        sense.topic,
                        unescaped(value.trim_matches([' ', '"', '\'', '\\', '\n', '\r', '\t'])),
                    );
                    keys.push((u16::MAX, &[]));
                    persons.push(person);
                }
                continue;
            }
            // A colour in an entry of a list is that entry's, whatever its field is called.
            let is_listed_colour = sense.topic == Topic::Unknown
                && sense.path.contains("[*]")
                && fact.value.len() > 2
                && colour_of(fact.value).is_some();
            if is_listed_colour
                && let Some(index) = keys
                    .iter()
                    .rposition(|&(element, _)| element == fact.element)
            {
                persons[first + index].take(Topic::Colour, unescaped(fact.value));
                continue;
            }
            // A field of unknown name says nothing of the side that its name has in it.
            let is_bare = sense.topic == Topic::Unknown;
            let key = (fact.element, &sense.owner[..]);
            let index = keys
                .iter()
                .position(|own| *own == key && !is_bare)
                .unwrap_or_else(|| {
                    keys.push(key);
                    persons.push(Person {
                        colour: sense.colour.filter(|_| !is_bare),
                        place: sense.place.filter(|_| !is_bare),
                        owner: sense.owner.clone(),
                        ..Person::default()
                    });
                    keys.len() - 1
                });
            persons[first + index].take(sense.topic, unescaped(fact.value));
        }
    }
    persons
}

/// The place that a label such as `0`, `p2` or `-1` gives its player, beside the other's.
fn place_by_labels(own: &str, other: &str) -> Option<usize> {
    let figure = |label: &str| {
        let stem = label.trim_end_matches(|sign: char| sign.is_ascii_digit());
        let is_seat = matches!(
            stem.trim_end_matches(['_', ' ']).to_lowercase().as_str(),
            "" | "-" | "p" | "player" | "seat" | "игрок"
        );
        match label {
            "A" | "a" => Some(1),
            "B" | "b" | "-1" => Some(2),
            _ => integer(&label[stem.len()..]).filter(|&figure| is_seat && figure <= 2),
        }
    };
    Some(usize::from(figure(own)? > figure(other)?))
}

/// Completes the cast from the rows that have a game's fields: those before its third turn, and those after its last.
pub(in crate::read::layout) fn take_facts(
    cast: &mut Cast,
    around: [&[Mark]; 2],
    text: &str,
    senses: &Senses,
    people: &mut People,
) {
    let mut rows: Vec<&[Mark]> = marks::rows(around[0]).rev().take(MAX_FACTS).collect();
    rows.reverse();
    rows.extend(marks::rows(around[1]).take(MAX_FACTS));
    let mut persons = persons(&rows, text, senses);
    for person in &mut persons {
        let id = person.id.as_ref().or(person.doubtful_name.as_ref());
        if person.name.is_none() && person.is_of_side() {
            person.name = id.and_then(|id| people.name_by_id.get(id)).cloned();
        }
    }
    let guessed = name_by_colour_in_keys(&mut persons);
    number_listed_players(&mut persons);
    let labels = cast.players.clone().map(|player| player.aliases);
    if !cast.is_order_stated {
        take_starter(
            cast,
            facts(around[0], text, senses).chain(facts(around[1], text, senses)),
        );
    }
    name_by_labels_in_keys(cast, &rows, text, senses);
    name_by_labels_in_entries(cast, &rows, text, senses);
    take_chosen_colours(cast, &rows, text, senses);
    let mut ids = [None, None];
    match_persons(cast, &persons, &mut ids);
    if let Some(place) = labels[0]
        .iter()
        .zip(&labels[1])
        .find_map(|(own, other)| place_by_labels(own, other))
    {
        cast.players[0].place.get_or_insert(place);
        match_persons(cast, &persons, &mut ids);
    }
    if let Some(listed) = persons
        .iter()
        .find(|person| person.is_player() && person.is_of_side())
        && cast.players.iter().all(|player| player.name.is_none())
        && ids == [None, None]
    {
        join_by_order(cast, listed);
        match_persons(cast, &persons, &mut ids);
    }
    for (index, (player, id)) in cast.players.iter_mut().zip(ids).enumerate() {
        let known = player
            .aliases
            .iter()
            .find_map(|alias| Some((people.name_by_id.get(alias)?.clone(), alias.clone())));
        let (name, id) = match (player.name.take(), known) {
            (Some(name), _) => (Some(name), id),
            (None, Some((name, id))) => (Some(name), Some(id)),
            (None, None) => (None, id),
        };
        let is_seat = |label: &&String| {
            labels[1 - index]
                .iter()
                .any(|other| place_by_labels(label, other).is_some())
                || matches!(label.to_lowercase().as_str(), "true" | "false")
        };
        let own_labels = labels[index]
            .iter()
            .filter(|label| !is_seat(label) && label.chars().count() > 1);
        // Of an id and a name, the name has fewer figures. Of a word and a name, it has more words.
        let label = own_labels.min_by_key(|label| {
            let figures = label.matches(char::is_numeric).count() * 100 / label.len().max(1);
            (figures, label.ends_with(')'), !label.contains(' '))
        });
        let name = match (name, id) {
            (Some(name), Some(id)) => Some(people.distinct_name(&name, &id)),
            (name, id) => name.or(label.cloned()).or(id),
        };
        if let Some(name) = name {
            player.name_as(&name);
        }
    }
    if let Some(name) = guessed {
        cast.doubt(Assumed::Names, &name);
    }
    let is_left_out = |person: &&Person| {
        person
            .name
            .as_ref()
            .is_some_and(|name| cast.players.iter().all(|player| !player.is_called(name)))
    };
    let has_only_id = cast.players.iter().any(|player| {
        player
            .name
            .as_ref()
            .is_none_or(|name| name.matches(char::is_numeric).count() * 3 > name.len())
    });
    let unread = persons.iter().find(is_left_out).or(persons
        .iter()
        .find(|person| !cast.has_names() && person.doubtful_name.is_some()));
    if let Some(name) = unread
        .and_then(|person| person.values().next())
        .filter(|_| has_only_id)
    {
        let what = if cast.has_names() {
            Assumed::Names
        } else {
            Assumed::NoNames
        };
        cast.doubt(what, name);
    }
}

/// Where no field is known to hold a name, two that differ only by their colours do: `white_agent` and `black_agent`,
/// or `pw` and `pb`. Gives the first of those names.
fn name_by_colour_in_keys(persons: &mut [Person]) -> Option<String> {
    if persons.iter().any(Person::is_player) {
        return None;
    }
    let is_twin = |white: &Person, black: &Person| {
        let (white, black) = (white.owner.concat(), black.owner.concat());
        white != black
            && (white.replace("white", "black") == black
                || (white.len() <= 3 && white.replace('w', "b") == black))
    };
    let has_name = |index: &usize| {
        persons[*index]
            .doubtful_name
            .as_ref()
            .is_some_and(|name| !name.starts_with(['[', '{', '(']))
    };
    let named = || (0..persons.len()).filter(has_name);
    let pair = named().find_map(|white| {
        Some([
            white,
            named().find(|&black| is_twin(&persons[white], &persons[black]))?,
        ])
    })?;
    for (index, side) in pair.into_iter().zip(Side::BOTH) {
        persons[index].colour = Some(side);
    }
    persons[pair[0]].doubtful_name.clone()
}

/// Two players that have no figure in their fields' names are in the order in which they are written.
fn number_listed_players(persons: &mut [Person]) {
    let mut listed: Vec<&mut Person> = persons
        .iter_mut()
        .filter(|person| person.name.is_some())
        .collect();
    if listed.len() == 2 && listed[0].name != listed[1].name {
        for (place, person) in listed.iter_mut().enumerate() {
            person.place.get_or_insert(place);
        }
    }
}

fn take_starter<'a>(cast: &mut Cast, mut facts: impl Iterator<Item = Fact<'a>>) {
    let Some(starter) = facts.find(|fact| fact.sense.topic == Topic::Starter) else {
        return;
    };
    cast.is_order_stated = true;
    cast.colour_of_first = colour_of(starter.value);
    cast.players[0].aliases.push(unescaped(starter.value));
    cast.players[0].place = place_by_labels(starter.value, "1");
    // A 1 is the first of 1 and 2, or the second of 0 and 1.
    if starter.value == "1" {
        cast.doubt(Assumed::Starter, &format!("{}: 1", starter.sense.path));
    }
}

/// For a game in which nothing says which named player made which turns. It assumes that the player who is listed first
/// is White and, unless colours or seats say otherwise, that White moves first. The assumption is noted.
fn join_by_order(cast: &mut Cast, listed: &Person) {
    let by_place = cast.players[0].place.map(|place| Side::BOTH[place]);
    let colour = *cast
        .colour_of_first
        .get_or_insert(by_place.unwrap_or(Side::White));
    cast.players[0]
        .place
        .get_or_insert(usize::from(colour == Side::Black));
    let what = if cast.is_order_stated {
        Assumed::ListedFirst
    } else {
        Assumed::WhiteStarts
    };
    cast.doubt(what, listed.values().next().map_or("", String::as_str));
}

/// Gives each mover all that is said of a person who has its id, its name, its colour or its place.
fn match_persons(cast: &mut Cast, persons: &[Person], ids: &mut [Option<String>; 2]) {
    /// An id may lead to a colour, that to a place, and that to a name.
    const ROUNDS: usize = 3;
    for _ in 0..ROUNDS {
        for (order, person) in persons.iter().enumerate() {
            let Some(mover) = mover_of(cast, person) else {
                continue;
            };
            if let Some(colour) = person.colour {
                cast.give_colour(mover, colour);
            }
            let is_player = person.is_player();
            if ids[mover as usize].is_none() && is_player {
                ids[mover as usize].clone_from(&person.id);
            }
            // `igrok_belye` before `igrok_chernye` says which is listed first, if nothing else.
            let is_other_listed = |other: &Person| {
                other.owner != person.owner && mover_of(cast, other) == Some(mover.other())
            };
            let has_places = cast.players.iter().any(|player| player.place.is_some());
            let listed_place = if !has_places && persons[order..].iter().any(is_other_listed) {
                Some(0)
            } else {
                None
            };
            let player = cast.player(mover);
            player.place = player
                .place
                .or(person.place)
                .or(listed_place.filter(|_| !person.owner.is_empty() && !is_player));
            if player.name.is_none() && is_player {
                let is_label = |name: &&String| {
                    person.name.is_none() && person.id.is_none() && integer(name).is_none()
                };
                player.name = person.name.clone().or(person
                    .doubtful_name
                    .as_ref()
                    .filter(is_label)
                    .cloned());
            }
            let owner = Some(person.owner.concat())
                .filter(|owner| is_player && owner.len() > 2 && has_own_owner(person, persons));
            for value in person.values().filter(|_| is_player).chain(&owner) {
                if !player.is_called(value) {
                    player.aliases.push(value.clone());
                }
            }
        }
    }
}

/// `host` in `host.name` tells one player from the other, and `payload` in `payload.name` does not.
fn has_own_owner(person: &Person, persons: &[Person]) -> bool {
    let is_other = |other: &&Person| other.is_player() && other.name != person.name;
    let mut others = persons.iter().filter(is_other);
    others.all(|other| other.owner != person.owner)
}

fn mover_of(cast: &Cast, person: &Person) -> Option<Mover> {
    let is_called = |mover: &Mover| {
        let player = &cast.players[*mover as usize];
        // A seat's number may be some user's id too.
        let is_id = |id: &&String| id.len() > 1 || person.name.is_some();
        let values = [
            person.name.as_ref(),
            person.doubtful_name.as_ref(),
            person.seat.as_ref(),
            person.id.as_ref().filter(is_id),
        ];
        values
            .into_iter()
            .flatten()
            .any(|value| player.is_called(value))
            || (person.is_player()
                && person
                    .owner
                    .iter()
                    .any(|word| word.len() > 2 && player.is_called(word)))
    };
    let called: Vec<Mover> = Mover::BOTH.into_iter().filter(is_called).collect();
    match called[..] {
        [mover] => Some(mover),
        _ if !person.is_player() => None,
        _ if person.colour.is_some() && cast.colour_of_first.is_some() => {
            cast.mover_with(person.colour?)
        }
        _ => Some(Mover::BOTH[usize::from(person.place? != cast.place_of_first()?)]),
    }
}
