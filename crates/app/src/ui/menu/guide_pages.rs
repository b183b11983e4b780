//! What the field guide says of each animal.

use safari_sim::Kind;

pub(super) struct GuidePage {
    pub(super) kind: Kind,
    pub(super) name: &'static str,
    /// The pose that it is shown in.
    pub(super) portrait: &'static str,
    /// Where to look for it.
    pub(super) hint: &'static str,
    pub(super) notes: &'static str,
}

const fn page(
    kind: Kind,
    name: &'static str,
    portrait: &'static str,
    hint: &'static str,
    notes: &'static str,
) -> GuidePage {
    GuidePage { kind, name, portrait, hint, notes }
}

const AT_BENDS: &str = "Look on the outside of a bend.";

#[rustfmt::skip]
pub(super) const GUIDE_PAGES: [GuidePage; 17] = [
    page(Kind::CAT, "Cat", "frozen", "It waits behind a roadside tree, on some straights.",
        "A mirror at the back of a cat's eye sends light through the retina twice, which is why the eyes \
        shine in a headlamp. Most ginger cats are toms. No cat can taste sweetness."),
    page(Kind::COW, "Cow", "stand", "Look to the left, just after a bend.",
        "A cow has no upper front teeth, and tears grass against a hard pad. She spends some eight hours a \
        day chewing it a second time. No two Holsteins have the same patches."),
    page(Kind::BULL, "Bull", "stand", "He stands near the road, by some herds of cows.",
        "Cattle can hardly tell red from green, so it is a cape's movement that provokes a bull. His horns \
        have a core of living bone, and he never sheds them."),
    page(Kind::PIG, "Pig", "stand", "Look to the right, near the end of a straight.",
        "Pigs barely sweat, and wallow in mud to keep cool. A disc of cartilage stiffens the snout for \
        digging. Piglets know their own mother's grunt within days."),
    page(Kind::WARTHOG, "Warthog", "stand", "Look to the right, by a pair of burrows.",
        "Warthogs often kneel to graze, on pads that they are born with. They take over aardvarks' burrows, \
        and back into them, tusks outward. They run with their tails straight up."),
    page(Kind::ZEBRA, "Zebra", "stand", AT_BENDS,
        "Every zebra has its own pattern, and biting flies find stripes hard to land on. The skin beneath is \
        black all over. A foal can run within an hour or so of its birth."),
    page(Kind::GIRAFFE, "Giraffe", "stand", AT_BENDS,
        "A giraffe's neck has seven bones, as yours does. Its dark tongue is about 45 cm long, and works its \
        way between acacia thorns. A calf is born with a drop of nearly two metres."),
    page(Kind::ELEPHANT, "Elephant", "stand", AT_BENDS,
        "An old female leads the family, and remembers where the water is. Their deepest rumbles are too low \
        for us to hear, and carry for kilometres. A calf is carried for 22 months."),
    page(Kind::RHINO, "Rhino", "stand", AT_BENDS,
        "A rhino's horn is keratin, like a fingernail, and grows all its life. It sees poorly, but hears and \
        smells very well. For all its weight, it can charge at 50 km/h."),
    page(Kind::FOX, "Red fox", "alert", "It lives only in the highland, on the right-hand verge.",
        "A fox can hear a vole under snow, and leaps high to come down on it. No other wild land carnivore lives \
        across so much of the world. Its pupils are slits, like a cat's."),
    page(Kind::MEERKAT, "Meerkat", "alert", "It lives only in the savanna, on the right-hand verge.",
        "While the others dig, one stands sentry, with one call for a hawk and another for a jackal. Adults \
        teach the pups to handle scorpions, at first with the sting taken off."),
    page(Kind::CRANE, "Crowned crane", "perched", "Look up: it sits on top of a roadside tree.",
        "Crowned cranes are the only cranes that roost in trees, thanks to a long hind toe. Pairs dance with \
        bows and leaps. One stands in the middle of Uganda's flag."),
    page(Kind::FINCH, "Finch", "level", "A flock lifts from a roadside tree as you near it.",
        "A finch's stout bill has grooves that hold a seed while it is husked. Many fly in bounds, with a \
        burst of flapping and then a moment with the wings shut."),
    page(Kind::DUCK, "Mallard", "swim", "It lives only by water, on the pond at a bend.",
        "Only the female gives the loud quack. A mallard feeds by tipping up, and seldom dives. One at the end \
        of a sleeping row keeps its outer eye open, and half its brain awake."),
    page(Kind::HERON, "Grey heron", "alert", "It wades in the pond at a bend, only in the highland.",
        "A heron hunts by standing still, and strikes by straightening a kink in its neck. It flies with its \
        neck folded, where a crane's is stretched out. Herons nest together, high in trees."),
    page(Kind::FLAMINGO, "Flamingo", "rest", "It wades in the pond at a bend, only in the savanna.",
        "Flamingos hatch grey, and turn pink from the pigments in their food. They feed with their heads upside \
        down, sieving the water. The joint that looks like a backward knee is the ankle."),
    page(Kind::OWL, "Barn owl", "alert", "It comes only at night, to a post on the left.",
        "The heart-shaped face gathers sound, and one ear is higher than the other, so it can catch a mouse in \
        the pitch dark. Soft-edged feathers hush its flight. It screeches, and doesn't hoot."),
];

pub(crate) fn name(kind: Kind) -> &'static str {
    GUIDE_PAGES.iter().find(|species| species.kind == kind).map_or("Animal", |species| species.name)
}

#[cfg(test)]
mod tests {
    use safari_sim::Behaviour;

    use super::*;

    #[test]
    fn every_animal_has_a_page_and_a_portrait() {
        for &kind in Kind::BUILT_IN {
            let page = GUIDE_PAGES.iter().find(|species| species.kind == kind);
            assert_eq!(
                page.is_some_and(|page| kind.poses().contains(&page.portrait)),
                !Behaviour::all_of(kind).is_empty(),
                "{}",
                kind.name()
            );
        }
    }
}
