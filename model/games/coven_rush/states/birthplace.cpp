#include "model/games/coven_rush/states/birthplace.h"

#include "model/games/coven_rush/rules/purpose.h"

namespace soundcheck::states {

Birthplace::Birthplace(const Rules& rules, const Forest& forest, Seed seed, int area)
    : m_residents(residentsOf(rules, forest, seed, area)),
      m_draw(Draw(seed, Purpose::GrowthPlace).of(forest.area(area).key())),
      m_site(forest.area(area).site),
      m_radius(rules.states.grownSpread * forest.areaWidth()),
      m_pace(speciesPace(rules, forest.area(area).species))
{
}

Resident Birthplace::of(const Birth& birth) const
{
    if (birth.wave == 0) {
        return std::ranges::lower_bound(m_residents, birth.level, {},
                                        &Resident::level)[birth.number];
    }
    return {birth.level, birth.number,
            pointInDisc(m_site, m_radius, m_draw.of(birth.wave).of(birth.number)), m_pace};
}

} // namespace soundcheck::states
