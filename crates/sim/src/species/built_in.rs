//! Our species. Sizes are larger than life where the animal would be a speck. The art is drawn to the strides.

use super::Behaviour::{
    Drinking, DustBathing, Flying, Migrating, Sleeping, Sparring, Swimming, Wheeling,
};
use super::{Call, Gait, Home, Hours, RareMoment, Species};
use crate::frame::Kind;
use crate::landscape::Landscape::{Highland, Savanna, Wetland};

fn drawn_as(kind: Kind) -> Species {
    Species::of_kind(kind, kind.name(), kind.poses().iter().map(|&pose| pose.into()).collect())
}

#[rustfmt::skip]
pub(super) fn all() -> Vec<Species> {
    vec![
        Species {
            height: 1.7, radius: 0.33, walk: Gait::new(0.0, 0.7),
            landscapes: vec![Highland], hours: Hours::Always, abundance: 0.3, group: 1..=1,
            habits: vec![Sleeping], rare: RareMoment::new("stretching", 3.0),
            call: Some(Call::new([540.0, 780.0, 460.0], 0.65, 1, [900.0, 2100.0], 0.04)),
            hint: "It waits behind a roadside tree, on some straights.".into(),
            notes: "A mirror at the back of a cat's eye sends light through the retina twice, which is why the \
                eyes shine in a headlamp. Most ginger cats are toms. No cat can taste sweetness.".into(),
            ..drawn_as(Kind::CAT)
        },
        Species {
            height: 1.4, radius: 0.5, walk: Gait::new(0.9, 0.8), run: Gait::new(5.1, 1.92),
            landscapes: vec![Highland], abundance: 2.0, group: 4..=8, young: 0.3,
            shyness: 11.0, likes_melons: true,
            habits: vec![Drinking, Sleeping], rare: RareMoment::new("kicking up her heels", 0.8),
            call: Some(Call::new([105.0, 150.0, 112.0], 1.2, 1, [260.0, 720.0], 0.1)),
            hint: "Look to the left in the highland, just after a bend.".into(),
            notes: "A cow has no upper front teeth, and tears grass against a hard pad. She spends some eight \
                hours a day chewing it a second time. No two Holsteins have the same patches.".into(),
            ..drawn_as(Kind::COW)
        },
        Species {
            height: 1.61, radius: 0.5, reach: 0.96, walk: Gait::new(0.9, 0.8), run: Gait::new(5.7, 1.92),
            landscapes: vec![Highland], abundance: 0.6, group: 1..=2,
            shyness: 1.8, likes_melons: true,
            habits: vec![Sparring, Sleeping], rare: RareMoment::new("pawing the ground", 3.0),
            call: Some(Call::new([105.0, 150.0, 112.0], 1.2, 1, [260.0, 720.0], 0.1)),
            hint: "He stands near the road, by some herds of cows.".into(),
            notes: "Cattle can hardly tell red from green, so it is a cape's movement that provokes a bull. His \
                horns have a core of living bone, and he never sheds them.".into(),
            ..drawn_as(Kind::BULL)
        },
        Species {
            title: "Ankole cow".into(), height: 2.3, radius: 0.3, reach: 0.5, walk: Gait::new(0.9, 0.48), run: Gait::new(5.1, 1.26),
            landscapes: vec![Savanna], abundance: 0.5, group: 4..=7, young: 0.3,
            shyness: 11.0, likes_melons: true,
            habits: vec![Sleeping], rare: RareMoment::new("carrying an egret", 5.0),
            call: Some(Call::new([105.0, 150.0, 112.0], 1.2, 1, [260.0, 720.0], 0.1)),
            hint: "These are the cattle of the savanna.".into(),
            notes: "Its horns may span over two metres. They are full of blood vessels, which help to cool it. \
                The herds of Uganda and Rwanda have been bred for them for centuries.".into(),
            ..drawn_as(Kind::ANKOLE)
        },
        Species {
            title: "Water buffalo".into(), height: 1.7, radius: 0.45, reach: 0.72, walk: Gait::new(0.8, 0.64), run: Gait::new(5.0, 1.68),
            landscapes: vec![Wetland], home: Home::Water, abundance: 2.0, group: 3..=6, young: 0.3,
            shyness: 6.0, likes_melons: true,
            habits: vec![Sparring, Sleeping], rare: RareMoment::new("crowned with weed", 4.0),
            call: Some(Call::new([85.0, 120.0, 80.0], 0.9, 1, [240.0, 600.0], 0.3)),
            hint: "These are the cattle of the wetland. Look in the ponds too.".into(),
            notes: "A water buffalo has few sweat glands, and wallows through the heat of the day. Its wide \
                hooves spread in mud. Its milk makes mozzarella.".into(),
            ..drawn_as(Kind::BUFFALO)
        },
        Species {
            height: 1.1, radius: 0.59, walk: Gait::new(0.72, 0.64), run: Gait::new(4.5, 1.68),
            landscapes: vec![Highland], group: 3..=7, young: 0.5,
            shyness: 10.0, likes_melons: true,
            habits: vec![Sleeping], rare: RareMoment::new("caked in mud", 5.0),
            call: Some(Call::new([70.0, 105.0, 62.0], 0.17, 3, [480.0, 1100.0], 0.7)),
            hint: "Look to the right, near the end of a straight.".into(),
            notes: "Pigs barely sweat, and wallow in mud to keep cool. A disc of cartilage stiffens the snout \
                for digging. Piglets know their own mother's grunt within days.".into(),
            ..drawn_as(Kind::PIG)
        },
        Species {
            height: 0.95, radius: 0.42, walk: Gait::new(0.78, 0.64), run: Gait::new(5.7, 1.8),
            landscapes: vec![Savanna, Wetland], abundance: 0.6, group: 2..=4, young: 0.6,
            shyness: 14.0, likes_melons: true,
            habits: vec![DustBathing, Sleeping], rare: RareMoment::new("groomed by a mongoose", 5.0),
            call: Some(Call::new([70.0, 105.0, 62.0], 0.17, 3, [480.0, 1100.0], 0.7)),
            hint: "Look to the right, by a pair of burrows.".into(),
            notes: "Warthogs often kneel to graze, on pads that they are born with. They take over aardvarks' \
                burrows, and back into them, tusks outward. They run with their tails straight up.".into(),
            ..drawn_as(Kind::WARTHOG)
        },
        Species {
            title: "Red deer".into(), height: 2.4, radius: 0.24, reach: 0.56, walk: Gait::new(1.0, 0.417), run: Gait::new(8.0, 1.393),
            landscapes: vec![Highland], hours: Hours::Always, abundance: 2.5, group: 3..=7, young: 0.35,
            sexes_differ: true, shyness: 15.0, hearing: 80.0, likes_melons: true,
            habits: vec![Drinking, Sparring, Sleeping], rare: RareMoment::new("roaring", 3.0),
            call: Some(Call::new([110.0, 170.0, 90.0], 1.4, 1, [350.0, 800.0], 0.55)),
            hint: "Ride quietly through the highland, on a journey.".into(),
            notes: "A stag grows new antlers each year, by up to 2 cm a day. Rivals size each other up by \
                roaring before they fight. A calf lies hidden in its spots for its first week.".into(),
            ..drawn_as(Kind::DEER)
        },
        Species {
            height: 1.6, radius: 0.44, reach: 0.68, walk: Gait::new(1.02, 0.72), run: Gait::new(7.5, 1.92),
            landscapes: vec![Savanna], abundance: 2.0, group: 3..=6, young: 0.3,
            shyness: 7.0, likes_melons: true,
            habits: vec![Drinking, Sparring, DustBathing, Sleeping, Migrating], rare: RareMoment::new("rearing", 1.2),
            call: Some(Call::new([420.0, 760.0, 330.0], 0.19, 4, [700.0, 1400.0], 0.3)),
            hint: "Look on the outside of a bend, or anywhere on the savanna.".into(),
            notes: "Every zebra has its own pattern, and biting flies find stripes hard to land on. The skin \
                beneath is black all over. A foal can run within an hour or so of its birth.".into(),
            ..drawn_as(Kind::ZEBRA)
        },
        Species {
            height: 4.5, radius: 0.2, reach: 0.35, walk: Gait::new(1.2, 0.48), run: Gait::new(6.3, 1.02),
            landscapes: vec![Savanna], abundance: 1.6, group: 2..=4, young: 0.3,
            shyness: 4.5,
            habits: vec![Drinking, Sparring, Sleeping], rare: RareMoment::new("showing its tongue", 3.0),
            hint: "Look on the outside of a bend, or anywhere on the savanna.".into(),
            notes: "A giraffe's neck has seven bones, as yours does. Its dark tongue is about 45 cm long, and \
                works its way between acacia thorns. A calf is born with a drop of nearly two metres.".into(),
            ..drawn_as(Kind::GIRAFFE)
        },
        Species {
            height: 2.8, radius: 0.34, reach: 0.84, walk: Gait::new(1.02, 0.64), run: Gait::new(3.9, 0.96),
            landscapes: vec![Savanna, Wetland], hours: Hours::Always, abundance: 1.6, group: 2..=5, young: 0.5,
            shyness: 3.0, likes_melons: true,
            habits: vec![Drinking, DustBathing, Sleeping], rare: RareMoment::new("rearing up", 3.0),
            call: Some(Call::new([360.0, 560.0, 490.0], 1.0, 1, [1100.0, 1900.0], 0.3)),
            hint: "Look on the outside of a bend, or by a waterhole.".into(),
            notes: "An old female leads the family, and remembers where the water is. Their deepest rumbles are \
                too low for us to hear, and carry for kilometres. A calf is carried for 22 months.".into(),
            ..drawn_as(Kind::ELEPHANT)
        },
        Species {
            height: 2.2, radius: 0.43, reach: 0.85, walk: Gait::new(0.9, 0.64), run: Gait::new(6.3, 1.56),
            landscapes: vec![Savanna], hours: Hours::Always, abundance: 0.5, group: 1..=2, young: 0.4,
            shyness: 3.3, hearing: 90.0, likes_melons: true,
            habits: vec![Drinking, DustBathing, Sleeping], rare: RareMoment::new("carrying oxpeckers", 6.0),
            call: Some(Call::new([58.0, 66.0, 48.0], 0.38, 2, [240.0, 520.0], 1.0)),
            hint: "Look on the outside of a bend. It is scarce on a journey.".into(),
            notes: "A rhino's horn is keratin, like a fingernail, and grows all its life. It sees poorly, but \
                hears and smells very well. For all its weight, it can charge at 50 km/h.".into(),
            ..drawn_as(Kind::RHINO)
        },
        Species {
            height: 1.6, radius: 0.42, reach: 0.74, walk: Gait::new(1.0, 0.68), run: Gait::new(7.5, 1.98),
            landscapes: vec![Savanna], hours: Hours::Always, abundance: 1.2, group: 6..=14, young: 0.25,
            shyness: 11.0, likes_melons: true,
            habits: vec![Drinking, Sparring, Sleeping, Migrating], rare: RareMoment::new("bucking", 0.7),
            call: Some(Call::new([120.0, 150.0, 105.0], 0.3, 3, [400.0, 850.0], 0.45)),
            hint: "On a journey, watch for dust across the savanna.".into(),
            notes: "Over a million follow the rains round the Serengeti each year. Most of the calves are born \
                within three weeks of each other, and can run within minutes.".into(),
            ..drawn_as(Kind::WILDEBEEST)
        },
        Species {
            height: 1.7, radius: 0.25, reach: 0.54, walk: Gait::new(0.8, 0.441), run: Gait::new(9.0, 1.572),
            landscapes: vec![Savanna], group: 4..=9, young: 0.25,
            sexes_differ: true, shyness: 16.0, hearing: 80.0, likes_melons: true,
            habits: vec![Drinking, Sparring, Sleeping], rare: RareMoment::new("pronking", 0.6),
            hint: "It is the shyest on the savanna, so come slowly.".into(),
            notes: "A gazelle is slower than a cheetah, but turns more tightly and runs for longer. Its stiff- \
                legged leap tells a hunter that it is too fit to be worth a chase.".into(),
            ..drawn_as(Kind::GAZELLE)
        },
        Species {
            height: 2.5, radius: 0.22, reach: 0.4, walk: Gait::new(1.2, 0.64), run: Gait::new(10.0, 1.8),
            landscapes: vec![Savanna], abundance: 0.7, group: 2..=4, young: 0.5,
            sexes_differ: true, shyness: 12.0, likes_melons: true,
            habits: vec![DustBathing, Sleeping], rare: RareMoment::new("dancing", 4.0),
            call: Some(Call::new([75.0, 85.0, 65.0], 0.6, 3, [180.0, 320.0], 0.1)),
            hint: "It strides over the open savanna, on a journey.".into(),
            notes: "The largest bird runs at 70 km/h, on two toes a foot. Its eye is 5 cm across. The black cock \
                sits on the eggs by night, and the brown hen by day.".into(),
            ..drawn_as(Kind::OSTRICH)
        },
        Species {
            height: 1.6, radius: 0.5, reach: 0.77, walk: Gait::new(1.0, 0.92), run: Gait::new(8.0, 2.6),
            landscapes: vec![Savanna], hours: Hours::Night, abundance: 1.4, group: 3..=5, young: 0.5,
            sexes_differ: true, shyness: 3.0,
            habits: vec![Drinking, Sleeping], rare: RareMoment::new("roaring", 2.5),
            call: Some(Call::new([90.0, 135.0, 60.0], 1.1, 3, [260.0, 620.0], 0.85)),
            hint: "A pride sleeps on the savanna by day, and wakes at dusk.".into(),
            notes: "Lions are the only cats that live in groups, and they rest for up to 20 hours a day. The \
                lionesses do most of the hunting. A roar carries for 8 km.".into(),
            ..drawn_as(Kind::LION)
        },
        Species {
            height: 1.4, radius: 0.45, reach: 0.71, walk: Gait::new(1.1, 1.04), run: Gait::new(12.0, 4.2),
            landscapes: vec![Savanna], abundance: 0.6, group: 1..=2, young: 0.4,
            prey: Some("gazelle".into()),
            habits: vec![Drinking, Sleeping], rare: RareMoment::new("on the lookout", 8.0),
            call: Some(Call::new([1300.0, 1900.0, 1200.0], 0.14, 3, [1600.0, 2400.0], 0.1)),
            hint: "It is never far from gazelles, on the savanna.".into(),
            notes: "A cheetah can pass 90 km/h, but only for a few hundred metres, and most chases fail. Its \
                claws stay partly out, for grip. It can't roar, and chirps like a bird.".into(),
            ..drawn_as(Kind::CHEETAH)
        },
        Species {
            height: 1.7, radius: 0.55, reach: 1.0, walk: Gait::new(0.7, 0.64), run: Gait::new(4.5, 1.38),
            landscapes: vec![Savanna, Wetland], home: Home::Water, hours: Hours::Always, abundance: 2.0, group: 2..=5, young: 0.4,
            shyness: 3.0, likes_melons: true,
            habits: vec![Sleeping], rare: RareMoment { during: Swimming, ..RareMoment::new("yawning", 3.0) },
            call: Some(Call::new([80.0, 110.0, 70.0], 0.28, 5, [250.0, 520.0], 0.6)),
            hint: "Wait quietly by a pond, in the wetland or the savanna.".into(),
            notes: "A hippo is too dense to float, and bounds along the bottom. It spends the day in water and \
                grazes by night. The yawn is a warning, which shows tusks half a metre long.".into(),
            ..drawn_as(Kind::HIPPO)
        },
        Species {
            height: 0.9, radius: 0.9, reach: 2.8, walk: Gait::new(0.4, 0.96), run: Gait::new(1.5, 0.96),
            landscapes: vec![Wetland], home: Home::Water, hours: Hours::Always, abundance: 1.2, group: 1..=3,
            shyness: 3.0,
            habits: vec![Sleeping], rare: RareMoment::new("gaping", 8.0),
            hint: "Look along the shores of the wetland.".into(),
            notes: "A crocodile's eyes, ears and nostrils are all on top, so the rest can stay under water. It \
                gapes to shed heat. A mother carries her hatchlings to the water in her jaws.".into(),
            ..drawn_as(Kind::CROCODILE)
        },
        Species {
            title: "Red fox".into(), height: 1.15, radius: 0.33, walk: Gait::new(0.0, 0.7),
            landscapes: vec![Highland], hours: Hours::Night, abundance: 0.8, group: 1..=2,
            habits: vec![Sleeping], rare: RareMoment::new("pouncing", 0.6),
            call: Some(Call::new([700.0, 950.0, 520.0], 0.22, 2, [1000.0, 1600.0], 0.6)),
            hint: "It lives only in the highland, on the right-hand verge.".into(),
            notes: "A fox can hear a vole under snow, and leaps high to come down on it. No other wild land \
                carnivore lives across so much of the world. Its pupils are slits, like a cat's.".into(),
            ..drawn_as(Kind::FOX)
        },
        Species {
            height: 1.0, radius: 0.33, walk: Gait::new(0.0, 0.7),
            landscapes: vec![Savanna], abundance: 0.4, group: 3..=7,
            rare: RareMoment::new("holding a pup", 5.0),
            call: Some(Call::new([950.0, 1250.0, 1100.0], 0.09, 3, [1500.0, 2300.0], 0.1)),
            hint: "It lives only in the savanna, on the right-hand verge.".into(),
            notes: "While the others dig, one stands sentry, with one call for a hawk and another for a jackal. \
                Adults teach the pups to handle scorpions, at first with the sting taken off.".into(),
            ..drawn_as(Kind::MEERKAT)
        },
        Species {
            title: "Crowned crane".into(), height: 2.2, radius: 0.25, walk: Gait::new(0.0, 0.7), run: Gait::new(6.0, 2.0),
            landscapes: vec![Wetland], abundance: 1.2, group: 4..=8,
            shyness: 10.0,
            habits: vec![Wheeling], rare: RareMoment::new("dancing", 0.8),
            call: Some(Call::new([620.0, 880.0, 800.0], 0.26, 2, [1200.0, 1900.0], 0.2)),
            hint: "Look up at the roadside trees, or for a flock in the wetland.".into(),
            notes: "Crowned cranes are the only cranes that roost in trees, thanks to a long hind toe. Pairs \
                dance with bows and leaps. One stands in the middle of Uganda's flag.".into(),
            ..drawn_as(Kind::CRANE)
        },
        Species {
            title: "Fish eagle".into(), height: 1.2, radius: 0.3, walk: Gait::new(0.0, 0.7), run: Gait::new(5.0, 5.0),
            landscapes: vec![Highland, Wetland], abundance: 0.6, group: 1..=1,
            shyness: 14.0,
            rare: RareMoment { during: Flying, ..RareMoment::new("carrying a fish", 20.0) },
            call: Some(Call::new([1500.0, 2100.0, 1300.0], 0.3, 4, [1700.0, 2600.0], 0.15)),
            hint: "It circles over the highland and the wetland, on a journey.".into(),
            notes: "Spines under its toes grip a slippery fish. One that is too heavy to lift is towed ashore. \
                It calls with its head thrown back, even in flight.".into(),
            ..drawn_as(Kind::EAGLE)
        },
        Species {
            height: 0.4, radius: 0.3, walk: Gait::new(0.0, 0.7), run: Gait::new(6.0, 2.6),
            abundance: 0.4, group: 30..=50,
            shyness: 14.0,
            habits: vec![Wheeling], rare: RareMoment::new("singing", 6.0),
            call: Some(Call::new([3900.0, 4600.0, 3500.0], 0.06, 7, [3800.0, 4400.0], 0.0)),
            hint: "A flock lifts from a roadside tree as you near it.".into(),
            notes: "A finch's stout bill has grooves that hold a seed while it is husked. Many fly in bounds, \
                with a burst of flapping and then a moment with the wings shut.".into(),
            ..drawn_as(Kind::FINCH)
        },
        Species {
            title: "Mallard".into(), height: 0.9, radius: 0.33, walk: Gait::new(0.48, 0.5), run: Gait::new(1.5, 0.5),
            landscapes: vec![Highland, Wetland], home: Home::Water, group: 3..=6, young: 0.5,
            sexes_differ: true, shyness: 8.0,
            rare: RareMoment { during: Swimming, ..RareMoment::new("flapping", 1.5) },
            call: Some(Call::new([260.0, 290.0, 210.0], 0.16, 4, [1000.0, 1700.0], 0.35)),
            hint: "It lives only by water, on a pond by the road.".into(),
            notes: "Only the female gives the loud quack. A mallard feeds by tipping up, and seldom dives. One \
                at the end of a sleeping row keeps its outer eye open, and half its brain awake.".into(),
            ..drawn_as(Kind::DUCK)
        },
        Species {
            title: "Grey heron".into(), height: 1.8, radius: 0.25, walk: Gait::new(0.0, 0.7),
            landscapes: vec![Highland, Wetland], home: Home::Shallows, hours: Hours::Always, abundance: 0.7, group: 1..=2,
            rare: RareMoment::new("catching a fish", 3.0),
            hint: "It wades in ponds, in the highland and the wetland.".into(),
            notes: "A heron hunts by standing still, and strikes by straightening a kink in its neck. It flies \
                with its neck folded, where a crane's is stretched out. Herons nest together, high in trees.".into(),
            ..drawn_as(Kind::HERON)
        },
        Species {
            height: 1.9, radius: 0.25, walk: Gait::new(0.0, 0.7),
            landscapes: vec![Savanna, Wetland], home: Home::Shallows, hours: Hours::Always, group: 7..=14,
            rare: RareMoment::new("saluting", 2.5),
            hint: "It wades in ponds, in the savanna and the wetland.".into(),
            notes: "Flamingos hatch grey, and turn pink from the pigments in their food. They feed with their \
                heads upside down, sieving the water. The joint that looks like a backward knee is the \
                ankle.".into(),
            ..drawn_as(Kind::FLAMINGO)
        },
        Species {
            title: "Barn owl".into(), height: 2.0, radius: 0.2, walk: Gait::new(0.0, 0.7),
            hours: Hours::Night, abundance: 0.6, group: 1..=1,
            rare: RareMoment::new("with a vole", 4.0),
            call: Some(Call::new([1500.0, 1800.0, 1900.0], 0.9, 1, [2200.0, 3000.0], 1.0)),
            hint: "It comes only at night, to a post by the road.".into(),
            notes: "The heart-shaped face gathers sound, and one ear is higher than the other, so it can catch a \
                mouse in the pitch dark. Soft-edged feathers hush its flight. It screeches, and doesn't \
                hoot.".into(),
            ..drawn_as(Kind::OWL)
        },
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_keeps_to_the_limits_of_a_users_and_has_a_page_and_a_rare_moment() {
        for species in all() {
            assert_eq!(species.check_fields(), Ok(()), "{}", species.name);
            assert!(
                species.rig.rare.is_some() && !species.hint.is_empty() && !species.notes.is_empty()
            );
        }
    }
}
