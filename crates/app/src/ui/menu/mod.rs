//! The menus: pages of rows, navigated in the same way by keyboard, mouse and gamepad.

mod choice;
mod layout;
mod pages;
mod paint;
mod painter;
mod picture_pages;
mod road_page;
mod setting;
mod thumbnails;

use safari_sim::TimeOfDay;
use winit::keyboard::KeyCode;

use crate::game::Seat;
use crate::game::input::PadAxis;
use crate::storage::settings::{Action, Bindings, Button, Buttons, Key, Settings};

use setting::Setting;

pub(crate) use choice::Choice;
pub use layout::{MenuRow, find_menu_row};
pub(crate) use pages::Page;
pub(crate) use thumbnails::Thumbnails;

/// A stick navigates once each time that its deflection crosses this.
const STICK_THRESHOLD: f64 = 0.6;

/// A menu navigation input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Nav {
    Up,
    Down,
    Left,
    Right,
    Accept,
    Back,
    Select(usize),
    /// Opens the field guide at this page.
    GuidePage(usize),
    /// A digit of a road's number, or with none a rubbing out of the last.
    Type(Option<u8>),
}

impl Nav {
    pub(crate) fn of_key(key: KeyCode) -> Option<Self> {
        match key {
            KeyCode::ArrowUp | KeyCode::KeyW => Some(Self::Up),
            KeyCode::ArrowDown | KeyCode::KeyS | KeyCode::Tab => Some(Self::Down),
            KeyCode::ArrowLeft | KeyCode::KeyA => Some(Self::Left),
            KeyCode::ArrowRight | KeyCode::KeyD => Some(Self::Right),
            KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space => Some(Self::Accept),
            KeyCode::Escape => Some(Self::Back),
            KeyCode::Backspace => Some(Self::Type(None)),
            _ => digit(key).map(|digit| Self::Type(Some(digit))),
        }
    }

    pub(crate) fn of_button(button: Button) -> Option<Self> {
        match button {
            Button::Up => Some(Self::Up),
            Button::Down => Some(Self::Down),
            Button::Left => Some(Self::Left),
            Button::Right => Some(Self::Right),
            Button::A => Some(Self::Accept),
            Button::B | Button::Start => Some(Self::Back),
            _ => None,
        }
    }

    pub(crate) fn of_stick(axis: PadAxis, from: f64, to: f64) -> Option<Self> {
        let directions = match axis {
            PadAxis::Lean => [Self::Left, Self::Right],
            PadAxis::Vertical => [Self::Down, Self::Up],
            _ => return None,
        };
        (to.abs() > STICK_THRESHOLD && from * to.signum() <= STICK_THRESHOLD)
            .then_some(directions[usize::from(to > 0.0)])
    }
}

fn digit(key: KeyCode) -> Option<u8> {
    let name = format!("{key:?}");
    name.strip_prefix("Digit").or(name.strip_prefix("Numpad"))?.parse().ok()
}

/// How many pages the field guide and the album have.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub(crate) species: usize,
    pub(crate) photographs: usize,
}

/// A command from a menu to the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    /// Starts the road from its beginning.
    Start(Seat),
    Resume(Seat),
    NewRoad,
    Safari,
    /// Goes on with the safari at another hour.
    Wait(Option<TimeOfDay>),
    /// Changes to the road of this number.
    Number(u64),
    /// The album has been opened.
    Album,
    ShowPhotograph,
    Benchmark,
    ShowBenchmark,
    /// Changes the road, its time of day or its weather.
    Adjust(Choice, Nav),
    Title,
    Quit,
}

/// What a row does when it is activated.
#[derive(Clone, Copy, Debug, PartialEq)]
enum RowAction {
    Command(Command),
    Open(Page),
    Adjust(Setting),
    Choose(Choice),
    Bind(Action),
    ResetKeys,
    ResetButtons,
    GuidePage,
    AlbumPage,
    Back,
}

/// The stack of open pages, each with its selected row. The last is shown. It is empty when the
/// menu is closed.
#[derive(Debug, Default)]
pub(crate) struct Menu {
    pages: Vec<(Page, usize)>,
    /// The action that the next key press will be bound to.
    binding: Option<Action>,
    /// The index of the field guide's current page.
    guide_page: usize,
    pub(crate) album_page: usize,
    /// The road's number so far, while one is being typed.
    typed: u64,
}

impl Menu {
    pub(crate) fn open(&mut self, page: Page) {
        self.pages.push((page, 0));
    }

    /// Opens the title menu. A player who has asked for a road finds its time trial selected.
    pub(crate) fn open_title(&mut self, has_chosen_a_road: bool) {
        let is_the_trial = |(_, action): &(_, RowAction)| {
            matches!(action, RowAction::Command(Command::Start(Seat::Saddle)))
        };
        let trial = Page::Title.rows().iter().position(is_the_trial).filter(|_| has_chosen_a_road);
        self.pages.push((Page::Title, trial.unwrap_or(0)));
    }

    pub(crate) fn close(&mut self) {
        self.pages.clear();
    }

    pub(crate) fn set_guide_page(&mut self, page: usize) {
        self.guide_page = page;
    }

    /// Whether the next key pressed will be bound to an action.
    pub(crate) fn is_binding(&self) -> bool {
        self.binding.is_some()
    }

    pub(crate) fn is_open(&self) -> bool {
        !self.pages.is_empty()
    }

    /// The page that is shown.
    pub(crate) fn page(&self) -> Option<Page> {
        self.pages.last().map(|&(page, _)| page)
    }

    /// The page that the others were opened from.
    pub(crate) fn root(&self) -> Option<Page> {
        self.pages.first().map(|&(page, _)| page)
    }

    /// Binds a key to the action that is waiting for one. Returns false if none is.
    pub(crate) fn bind(&mut self, code: KeyCode, keys: &mut Bindings) -> bool {
        let Some(action) = self.binding.take() else { return false };
        Key::new(code).inspect(|&key| keys.bind(action, key));
        true
    }

    pub(crate) fn navigate(
        &mut self,
        nav: Nav,
        settings: &mut Settings,
        counts: Counts,
    ) -> Option<Command> {
        let typed = std::mem::take(&mut self.typed);
        let (page, selected) = self.pages.last_mut()?;
        let rows = page.rows();
        if self.binding.take_if(|_| !matches!(nav, Nav::Select(_))).is_some()
            || self.binding.is_some()
        {
            return None;
        }
        match (nav, rows[*selected].1) {
            (Nav::Up, _) => *selected = (*selected + rows.len() - 1) % rows.len(),
            (Nav::Down, _) => *selected = (*selected + 1) % rows.len(),
            (Nav::Select(row), _) => *selected = row.min(rows.len() - 1),
            (Nav::GuidePage(guide_page), _) => self.guide_page = guide_page,
            (Nav::Type(digit), _) if *page == Page::Roads => {
                self.typed = digit
                    .map_or(Some(typed / 10), |digit| {
                        typed.checked_mul(10)?.checked_add(digit.into())
                    })
                    .unwrap_or(typed);
                return Some(Command::Number(self.typed));
            }
            (Nav::Type(_), _) => {}
            (Nav::Back, _) if !page.can_go_back() => {}
            (Nav::Back, _) | (Nav::Accept, RowAction::Back) => _ = self.pages.pop(),
            (_, RowAction::Adjust(setting)) => setting.adjust(nav, settings),
            // It ends the typing, which has already chosen the road.
            (Nav::Accept, RowAction::Choose(Choice::Number)) => {}
            (_, RowAction::Choose(choice)) => return Some(Command::Adjust(choice, nav)),
            (_, RowAction::GuidePage) => turn_page(&mut self.guide_page, counts.species, nav),
            (_, RowAction::AlbumPage) => turn_page(&mut self.album_page, counts.photographs, nav),
            (Nav::Left | Nav::Right, _) => {}
            (Nav::Accept, RowAction::Open(page)) => {
                self.open(page);
                self.album_page = 0;
                return (page == Page::Album).then_some(Command::Album);
            }
            (Nav::Accept, RowAction::ResetButtons) => settings.gamepad = Buttons::default(),
            (Nav::Accept, RowAction::Bind(action)) => self.binding = Some(action),
            (Nav::Accept, RowAction::ResetKeys) => settings.keys = Bindings::default(),
            (Nav::Accept, RowAction::Command(command)) => {
                let is_on_title = self.root() == Some(Page::Title);
                let stays_open = matches!(
                    command,
                    Command::ShowPhotograph | Command::Benchmark | Command::ShowBenchmark
                ) || is_on_title
                    && matches!(command, Command::NewRoad | Command::Quit);
                if !stays_open {
                    self.close();
                }
                return Some(command);
            }
        }
        None
    }
}

/// Goes round to the next of so many pages, or to the one before.
fn turn_page(page: &mut usize, count: usize, nav: Nav) {
    let count = count.max(1);
    *page = (*page + if nav == Nav::Left { count - 1 } else { 1 }) % count;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::settings::Bounded;

    /// Goes down to a row with a pad, and presses these buttons on it.
    fn choose(
        menu: &mut Menu,
        settings: &mut Settings,
        label: &str,
        buttons: &[Button],
    ) -> Option<Command> {
        let mut press = |menu: &mut Menu, button| {
            menu.navigate(Nav::of_button(button).unwrap(), settings, Counts::default())
        };
        let is_there =
            |menu: &Menu| menu.pages.last().is_some_and(|&(page, row)| page.rows()[row].0 == label);
        assert!(
            (0..30).any(|_| is_there(menu) || press(menu, Button::Down).is_some()),
            "no row is {label}"
        );
        buttons.iter().fold(None, |_, &button| press(menu, button))
    }

    #[test]
    fn a_pad_goes_from_the_title_through_the_settings_to_a_ride() {
        let (mut menu, mut settings) = (Menu::default(), Settings::default());
        menu.open(Page::Title);
        choose(&mut menu, &mut settings, "Roads", &[Button::A]);
        assert_eq!(
            choose(&mut menu, &mut settings, "New road", &[Button::A]),
            Some(Command::NewRoad)
        );
        let typed = [Some(4), Some(2), Some(7), None]
            .map(|digit| menu.navigate(Nav::Type(digit), &mut settings, Counts::default()));
        assert_eq!(typed, [4, 42, 427, 42].map(|number| Some(Command::Number(number))));
        choose(&mut menu, &mut settings, "Back", &[Button::A]);
        assert_eq!(choose(&mut menu, &mut settings, "Quit", &[Button::A]), Some(Command::Quit));
        assert_eq!(menu.root(), Some(Page::Title), "what is behind the title is never recorded");
        choose(&mut menu, &mut settings, "Settings", &[Button::A]);
        choose(&mut menu, &mut settings, "Comfort and interface", &[Button::A]);
        choose(&mut menu, &mut settings, "Camera roll", &[Button::Left; 12]);
        choose(
            &mut menu,
            &mut settings,
            "Dynamic field of view",
            &[Button::Left, Button::Left, Button::Right],
        );
        choose(&mut menu, &mut settings, "Back", &[Button::A]);
        choose(&mut menu, &mut settings, "Gamepad", &[Button::A]);
        choose(&mut menu, &mut settings, "X", &[Button::Right, Button::B]);
        assert_eq!(settings.gamepad.action(Button::X, false), Some(Action::Horn));
        choose(&mut menu, &mut settings, "Vsync", &[Button::A, Button::B, Button::B]);
        assert_eq!(
            (settings.roll, settings.widening, settings.vsync),
            (Bounded(0), Bounded(90), false)
        );
        assert_eq!(
            choose(&mut menu, &mut settings, "Time trial", &[Button::A]),
            Some(Command::Start(Seat::Saddle))
        );
        assert!(!menu.is_open());
    }

    #[test]
    fn the_next_key_is_bound_and_escape_or_a_pad_backs_out() {
        let (mut menu, mut settings) = (Menu::default(), Settings::default());
        menu.open(Page::Keys);
        choose(&mut menu, &mut settings, "Brake", &[Button::A]);
        assert!(menu.bind(KeyCode::KeyV, &mut settings.keys));
        choose(&mut menu, &mut settings, "Brake", &[Button::A]);
        assert!(menu.bind(KeyCode::Escape, &mut settings.keys));
        choose(&mut menu, &mut settings, "Brake", &[Button::A, Button::B]);
        assert!(menu.is_open() && !menu.bind(KeyCode::KeyY, &mut settings.keys));
        assert_eq!(settings.keys.names(Action::Brake), "V, Down");
    }

    #[test]
    fn a_stick_moves_one_row_for_each_push() {
        let moves = [(0.0, -0.5), (-0.5, -0.9), (-0.9, -1.0), (-1.0, 1.0)];
        assert_eq!(
            moves.map(|(from, to)| Nav::of_stick(PadAxis::Vertical, from, to)),
            [None, Some(Nav::Down), None, Some(Nav::Up)]
        );
    }
}
