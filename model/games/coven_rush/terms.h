#pragma once

#include "model/api/game.h"

namespace soundcheck {

inline const std::vector<Term> covenRushTerms{
    {"F", "(?-i:F)|fighting value",
     "Fighting value: the square root of health × damage a second, added up over a side. The side "
     "with more should win.",
     "models.md"},
    {"Siege", "sieges?(?! model)",
     "All the creatures that march on or strike one soundsystem. When it falls they march on to "
     "the next, so sieges merge.",
     "models.md"},
    {"Soundsystem", "soundsystems?|standing|first loss",
     "What the player defends. Home and each woken area have one, and the run is lost when none is "
     "standing.",
     "models.md"},
    {"Wave", "waves?",
     "The moment at which a wild area wakes, gets a soundsystem and besieges it. Waves come on a "
     "countdown.",
     "models.md"},
    {"Skill gap", "skill gaps?|gap between \\w+ play|^gap$",
     "How much longer a player lasts than one who does nothing. A change that widens it rewards "
     "skill.",
     "verdicts.md"},
    {"Seed", "seeds?",
     "One random map, with all its luck. A seed always gives the same run, and more seeds show "
     "smaller differences.",
     "verdicts.md"},
    {"Player", "players?|idle|(?:fair|good|expert) play",
     "A named level of skill that each preset is tested at. Idle does nothing. The others are "
     "pretend players, or bots on the full rules.",
     "verdicts.md"},
    {"Model", "models?|full rules",
     "What plays the runs. The siege and creature-state models are quick sketches of the game, and "
     "the full rules play it body by body.",
     "models.md"},
};

} // namespace soundcheck
