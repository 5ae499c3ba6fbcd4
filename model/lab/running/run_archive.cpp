#include "model/lab/running/run_archive.h"

#include "model/api/game.h"
#include "model/base/error.h"
#include "model/lab/running/batch_cache.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace soundcheck {
namespace {

bool isWorthArchiving(const ModelDescription& model, const RunSpec& spec)
{
    // A built-in run that is quicker, or that starts part-way, is sooner played than read.
    constexpr double quickestWorthReading = 0.001;
    const bool isQuick =
        model.isQuickerThan(quickestWorthReading) || (spec.start && model.game->manifest.empty());
    return model.deterministic && !model.game->provenance.empty() && !isQuick;
}

} // namespace

/// The sole right, within this process, to play one run.
class RunArchive::Claim {
public:
    Claim(RunArchive& archive, const std::string& key, const std::stop_token& stop)
        : m_archive(archive)
    {
        std::unique_lock lock(archive.m_mutex);
        if (!archive.m_released.wait(lock, stop,
                                     [&] { return !archive.m_claimed.contains(key); })) {
            throw Cancelled();
        }
        m_entry = archive.m_claimed.insert(key).first;
    }

    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;

    ~Claim()
    {
        const std::scoped_lock lock(m_archive.m_mutex);
        m_archive.m_claimed.erase(m_entry);
        m_archive.m_released.notify_all();
    }

private:
    RunArchive& m_archive;
    std::set<std::string>::iterator m_entry;
};

Runner RunArchive::keeping(const Model& model, const RunSpec& spec, Runner play)
{
    if (!isWorthArchiving(model.describe(), spec)) {
        return play;
    }
    const std::string rules =
        runsKey({.model = &model, .knobs = spec.knobs, .branch = spec.branch, .start = spec.start});
    return [this, &model, rules, play = std::move(play)](const RunRequest& request) {
        const std::optional<std::string> sample = sampleOf(model, request.stop);
        if (!sample) {
            return play(request);
        }
        return findOrPlay(
            fmt::format("{}\n{}\n{}\n{}", request.seed, model.game().provenance, *sample, rules),
            play, request);
    };
}

/// An external game may read what no search finds, such as an installed library. So each process
/// plays one run of it afresh, and the result is part of every key. Nothing if that run fails.
std::optional<std::string> RunArchive::sampleOf(const Model& model, const std::stop_token& stop)
{
    if (model.game().manifest.empty()) {
        return "";
    }
    const std::string& provenance = model.game().provenance;
    const Claim claim(*this, provenance, stop);
    if (const std::scoped_lock lock(m_mutex); m_samples.contains(provenance)) {
        return m_samples[provenance];
    }
    std::optional<std::string> sample;
    try {
        const RunResult result =
            model.prepare(model.specFor({}))({.seed = nthSeed(0), .stop = stop});
        sample = fmt::format("{}", fmt::join(result.metrics, " "));
    } catch (const InputError&) {
        sample.reset();
    }
    const std::scoped_lock lock(m_mutex);
    return m_samples[provenance] = sample;
}

RunResult RunArchive::findOrPlay(const std::string& key, const Runner& play,
                                 const RunRequest& request)
{
    const Claim claim(*this, key, request.stop);
    std::optional<ArchivedRun> run = find(key);
    if (!run || (request.withDetail && !run->withDetail) ||
        (request.withEvents && !run->withEvents)) {
        const bool withDetail = request.withDetail || (run && run->withDetail);
        const bool withEvents = request.withEvents || (run && run->withEvents);
        run = {play({request.seed, withDetail, request.stop, withEvents}), withDetail, withEvents};
        keep(key, *run);
    }
    RunDetail& detail = run->result.detail;
    if (!request.withDetail && run->withDetail) {
        detail = {.events = detail.events};
    }
    if (!request.withEvents && run->withEvents) {
        detail.events.reset();
    }
    return std::move(run->result);
}

Runner runnerFor(const Lab& lab, const Model& model, const RunSpec& spec)
{
    if (!lab.archive) {
        return model.prepare(spec);
    }
    const Model& plain = model.unmeasured();
    return model.measuring(lab.archive->keeping(plain, spec, plain.prepare(spec)));
}

} // namespace soundcheck
