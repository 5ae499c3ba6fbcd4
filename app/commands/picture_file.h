#pragma once

#include "app/commands/command.h"
#include "model/report/document/report.h"

namespace soundcheck {

struct Theme;

namespace option {
inline const OptionInfo width{"--width", "PIXELS", "The picture's width. The default is 1200."};
inline const OptionInfo theme{"--theme", "NAME", "light, the default, or dark."};
inline const OptionInfo centre{"--centre", "PLACE",
                               "What to look at: player, or the game's word for that, or X,Z in "
                               "metres east and south of home. "
                               "The default is all the action."};
inline const OptionInfo metres{
    "--metres", "M", "How much ground each map is wide. With --centre the default is 80."};
} // namespace option

const Theme& themeOf(const Arguments& arguments);
Framing framingOf(const Arguments& arguments);
/// Refuses a framing whose subject is not on the first map.
void checkFraming(const Arguments& arguments, const MapPicture& picture, const Framing& framing);

/// Checks --out and the options of a picture, and only then makes the picture and writes it.
void savePicture(const Arguments& arguments, const std::function<MapPicture()>& makePicture);

} // namespace soundcheck
