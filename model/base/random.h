#pragma once

#include <cstdint>
#include <type_traits>

namespace soundcheck {

using Seed = std::uint64_t;

/// What the workbench's own draws are for. Each game has an enumeration like it.
enum class LabPurpose : std::uint64_t { Experiment = 25 };

/// Counter-based randomness. A draw depends only on the seed, its purpose and its subjects, so
/// changing one knob changes no other draw, and runs of two presets stay paired.
///
///     Draw(seed, Purpose::Stall).of(creature).of(target).chance(0.5)
class Draw {
public:
    template <typename Purpose>
        requires std::is_enum_v<Purpose>
    Draw(Seed seed, Purpose purpose) : m_bits(mix(mix(seed) + static_cast<std::uint64_t>(purpose)))
    {
    }

    /// The independent draw that belongs to one subject: an area, a wave, a creature.
    Draw of(std::uint64_t subject) const { return Draw(mix(m_bits ^ (subject * golden))); }

    /// Uniform in [0, 1).
    double unit() const { return static_cast<double>(m_bits >> 11) * 0x1p-53; }
    double between(double low, double high) const { return low + (high - low) * unit(); }
    /// Uniform in 0 .. count - 1.
    int below(int count) const { return static_cast<int>(unit() * count); }
    bool chance(double probability) const { return unit() < probability; }

private:
    static constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;

    explicit Draw(std::uint64_t bits) : m_bits(bits) {}

    /// The output function of SplitMix64.
    static std::uint64_t mix(std::uint64_t bits)
    {
        bits += golden;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    std::uint64_t m_bits;
};

} // namespace soundcheck
