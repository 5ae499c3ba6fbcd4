#pragma once

// The numbers of the pretend player who stands for the full rules' skilled bot.
namespace soundcheck::siege::habits {

// These are the skilled bot's own, or the full rules' defaults.
constexpr double secondsBeforeWave = 50;
constexpr double secondsAtPost = 60;
constexpr int guardsPosted = 3;
constexpr int babiesInArea = 1;
/// How far an angry legend bombards a soundsystem from.
constexpr double legendRange = 420;
/// With more animals than this, their weight holds her to their pace.
constexpr int lightLoad = 6;

// These are fitted to runs of the full rules. docs/forecast.md says how.
/// Her speed under a load, against the posse's.
constexpr double pace = 1.75;
/// The time that one creature takes to win, and what each wild fighter beside it adds.
constexpr double secondsToWin = 7;
constexpr double secondsPerOnlooker = 6;
/// The F that her posse loses for each F that she wins from the wild.
constexpr double recruitingToll = 0.4;
/// The F that defenders lose for each F of besiegers that they beat.
constexpr double defenceToll = 0.9;
/// The chance that a pack strikes from where a soundsystem's defenders do not reach it.
constexpr double slipChance = 0.22;
/// The share of her animals' F that each angry legend takes in a minute.
constexpr double rageToll = 0.05;

} // namespace soundcheck::siege::habits
