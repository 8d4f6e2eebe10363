//! How likely each end of a game is.

use std::ops::{Add, Sub};

use crate::rules::{Checkers, Dice};

/// One side's chances. `win` includes `win_mars`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Chances {
    pub win: f32,
    pub win_mars: f32,
    pub lose_mars: f32,
}

/// What a mars adds to an oin that is won, and to one that is lost, where an oin is 1.
#[derive(Clone, Copy)]
pub(crate) struct MarsPrices {
    pub won: f32,
    pub lost: f32,
}

impl MarsPrices {
    pub const FOR_MONEY: MarsPrices = MarsPrices {
        won: 1.0,
        lost: 1.0,
    };

    /// [`Chances::equity`] at these prices.
    pub fn equity(self, chances: Chances) -> f32 {
        2.0 * chances.win - 1.0 + self.won * chances.win_mars - self.lost * chances.lose_mars
    }

    /// The opponent's prices.
    #[must_use]
    pub fn flipped(self) -> MarsPrices {
        MarsPrices {
            won: self.lost,
            lost: self.won,
        }
    }
}

impl Chances {
    /// The chances of a side that has finished.
    pub fn won_against(loser: Checkers) -> Chances {
        Chances {
            win: 1.0,
            win_mars: if loser.off() == 0 { 1.0 } else { 0.0 },
            lose_mars: 0.0,
        }
    }

    /// Expected points without the cube, from -2 to 2.
    pub fn equity(self) -> f32 {
        MarsPrices::FOR_MONEY.equity(self)
    }

    /// The opponent's chances.
    #[must_use]
    pub fn flipped(self) -> Chances {
        Chances {
            win: 1.0 - self.win,
            win_mars: self.lose_mars,
            lose_mars: self.win_mars,
        }
    }

    /// The mean of the chances after each of [`Dice::ROLLS`].
    pub fn over_rolls(by_roll: [Chances; 21]) -> Chances {
        Chances::mean(
            by_roll
                .into_iter()
                .zip(Dice::ROLLS.map(|dice| f32::from(dice.ways()))),
        )
    }

    /// With another chance to win, and the same shares of marses among wins and losses. The game must still be in doubt.
    #[must_use]
    pub fn with_win(self, win: f32) -> Chances {
        Chances {
            win,
            win_mars: self.win_mars * win / self.win,
            lose_mars: self.lose_mars * (1.0 - win) / (1.0 - self.win),
        }
    }

    /// The nearest figures that can be chances.
    #[must_use]
    pub fn clamped(self) -> Chances {
        let win = self.win.clamp(0.0, 1.0);
        Chances {
            win,
            win_mars: self.win_mars.clamp(0.0, win),
            lose_mars: self.lose_mars.clamp(0.0, 1.0 - win),
        }
    }

    /// The mean of some chances, each given with its weight.
    pub fn mean(parts: impl IntoIterator<Item = (Chances, f32)>) -> Chances {
        let mut sum = Chances::default();
        let mut total = 0.0;
        for (part, weight) in parts {
            sum.win += weight * part.win;
            sum.win_mars += weight * part.win_mars;
            sum.lose_mars += weight * part.lose_mars;
            total += weight;
        }
        Chances {
            win: sum.win / total,
            win_mars: sum.win_mars / total,
            lose_mars: sum.lose_mars / total,
        }
    }
}

impl Add for Chances {
    type Output = Chances;

    fn add(self, other: Chances) -> Chances {
        Chances {
            win: self.win + other.win,
            win_mars: self.win_mars + other.win_mars,
            lose_mars: self.lose_mars + other.lose_mars,
        }
    }
}

impl Sub for Chances {
    type Output = Chances;

    fn sub(self, other: Chances) -> Chances {
        Chances {
            win: self.win - other.win,
            win_mars: self.win_mars - other.win_mars,
            lose_mars: self.lose_mars - other.lose_mars,
        }
    }
}
