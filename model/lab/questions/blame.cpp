#include "model/lab/questions/blame.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/lab/intervals.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <numeric>

namespace soundcheck {
namespace {

constexpr std::size_t mostBlameRows = 130;
constexpr std::size_t mostExactNumbers = 40;
constexpr const char* noValueOfField = "(none)";

using FieldValues = std::vector<KnobValue>;

/// What one run has of one value.
struct Count {
    double amount = 0;
    double chances = 0;
    double firstTime = HUGE_VAL;

    void add(const Count& more)
    {
        amount += more.amount;
        chances += more.chances;
        firstTime = std::min(firstTime, more.firstTime);
    }
};

struct RunCount {
    int track = 0;
    int run = 0;
    Count count;
};

/// The subject, checked against a model.
struct Counter {
    BlameSubject subject;
    EventPattern events;
    std::optional<EventPattern> chances;

    Counter(BlameSubject asked, const ModelDescription& model) : subject(std::move(asked))
    {
        const auto within = [](const std::string& text, const auto& read) {
            try {
                read();
            } catch (const FormulaError& error) {
                throw InputError(error.reason).at(inQuotes(text));
            }
        };
        within(subject.events, [&] { events = EventPattern({subject.events}, model); });
        for (std::string& field : subject.by) {
            within(field, [&] { field = events.field({field}, model).id; });
        }
        if (!subject.sum.empty()) {
            within(subject.sum, [&] { subject.sum = events.numberField({subject.sum}, model); });
        }
        if (subject.per && !subject.per->empty()) {
            within(*subject.per, [&] { readChances(*subject.per, model); });
        } else if (!subject.per) {
            readUsualChances(model);
        }
    }

    /// The chances are held to the same waves, places and so on as the events.
    void readChances(const std::string& kind, const ModelDescription& model)
    {
        std::string text = patternTerm("kind", kind);
        for (const Excerpt& word : wordsOfPattern({subject.events})) {
            if (word.text.find(':') != word.text.npos &&
                !lowerCase(word.text).starts_with("kind:")) {
                text += fmt::format(" {}", word.text);
            }
        }
        const EventPattern pattern({text}, model);
        for (const std::string& field : subject.by) {
            pattern.field({field}, model);
        }
        subject.per = pattern.kinds().front();
        chances = pattern;
    }

    void readUsualChances(const ModelDescription& model)
    {
        const EventType* type =
            events.kinds().size() == 1 ? findType(model.events, events.kinds().front()) : nullptr;
        subject.per = "";
        try {
            if (type != nullptr && !type->per.empty()) {
                readChances(type->per, model);
            }
        } catch (const FormulaError&) {
            return; // The chances cannot be told apart by these fields.
        }
    }

    FieldValues valuesOf(const EventLog& log, std::size_t event) const
    {
        FieldValues values;
        for (const std::string& field : subject.by) {
            const EventLog::Value value = log.field(event, field);
            const auto* text = std::get_if<std::string_view>(&value);
            const auto* number = std::get_if<double>(&value);
            values.push_back(number != nullptr ? KnobValue(*number)
                                               : std::string(text ? *text : noValueOfField));
        }
        return values;
    }

    std::map<FieldValues, Count> countsIn(const EventLog& log) const
    {
        std::map<FieldValues, Count> counts;
        for (std::size_t event = 0; event < log.size(); ++event) {
            if (events.matches(log, event)) {
                const EventLog::Value size =
                    subject.sum.empty() ? 1.0 : log.field(event, subject.sum);
                const auto* amount = std::get_if<double>(&size);
                counts[valuesOf(log, event)].add({amount ? *amount : 0, 0, log.time(event)});
            }
            if (chances && chances->matches(log, event)) {
                counts[valuesOf(log, event)].add({.chances = 1});
            }
        }
        return counts;
    }
};

/// A row before its figures are worked out.
struct Group {
    std::string label;
    FieldValues values;
    std::vector<RunCount> counts;
    double total = 0;
    bool hasEvents = false;

    void take(const std::vector<RunCount>& more)
    {
        counts.insert(counts.end(), more.begin(), more.end());
    }

    /// In one order, so that sums do not depend on the threads.
    void settle()
    {
        std::ranges::stable_sort(
            counts, {}, [](const RunCount& each) { return std::pair(each.track, each.run); });
        for (const RunCount& each : counts) {
            total += each.count.amount;
            hasEvents = hasEvents || std::isfinite(each.count.firstTime);
        }
    }
};

using CountsByValue = std::map<FieldValues, std::vector<RunCount>>;

/// The width of the bins for one numeric field with many values, or 0.
double binWidthFor(const CountsByValue& counts, const std::vector<std::string>& by)
{
    std::vector<double> numbers;
    for (const auto& [values, own] : counts) {
        if (const auto* number = by.size() == 1 ? std::get_if<double>(&values.front()) : nullptr) {
            numbers.push_back(*number);
        }
    }
    if (numbers.size() <= (by.front() == "wave" ? mostBlameRows : mostExactNumbers)) {
        return 0;
    }
    const double least = (numbers.back() - numbers.front()) / (mostExactNumbers / 2.0);
    const double power = std::pow(10, std::floor(std::log10(least)));
    return power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

std::vector<Group> groupsOf(const CountsByValue& counts, const std::vector<std::string>& by)
{
    const double width = binWidthFor(counts, by);
    std::vector<Group> groups;
    for (const auto& [values, own] : counts) {
        std::vector<std::string> parts;
        std::ranges::transform(values, std::back_inserter(parts), valueText);
        Group group{join(parts, ", "), values};
        if (const auto* number = std::get_if<double>(&values.front()); number && width > 0) {
            const double from = std::floor(*number / width) * width;
            group = {fmt::format("{:g} to {:g}", from, from + width)};
        }
        if (groups.empty() || !group.values.empty() || groups.back().label != group.label) {
            groups.push_back(std::move(group));
        }
        groups.back().take(own);
    }
    std::ranges::for_each(groups, &Group::settle);
    return groups;
}

void gatherTheRest(std::vector<Group>& groups)
{
    if (groups.size() > mostBlameRows) {
        Group rest{fmt::format("({} others)", groups.size() - mostBlameRows + 1)};
        for (const Group& group : std::span(groups).subspan(mostBlameRows - 1)) {
            rest.take(group.counts);
        }
        rest.settle();
        groups.resize(mostBlameRows - 1);
        groups.push_back(std::move(rest));
    }
}

/// The seeds are the independent samples, so the spread is that of each one's excess over the
/// ratio.
Summary ratioOf(const std::vector<Count>& counts, const Observations& amounts)
{
    constexpr double risk = 0.05;
    Count all;
    std::ranges::for_each(counts, [&](const Count& count) { all.add(count); });
    if (all.chances == 0) {
        return {};
    }
    const double ratio = all.amount / all.chances;
    std::vector<double> excesses = amounts.values;
    int runsWithChances = 0;
    for (std::size_t run = 0; run < counts.size(); ++run) {
        excesses[run] -= ratio * counts[run].chances;
        runsWithChances += counts[run].chances > 0 ? 1 : 0;
    }

    Summary summary{.count = static_cast<int>(all.chances), .mean = ratio};
    if (runsWithChances > 1) {
        const Moments moments = momentsOf(excesses);
        const double reach = moments.sd > 1e-12
                                 ? criticalValue(runsWithChances, risk) * moments.sd *
                                       std::sqrt(moments.count) / all.chances
                                 : unseenShare(runsWithChances, risk) * (ratio == 0 ? 1 : ratio);
        summary.low = amounts.mayBeNegative ? ratio - reach : std::max(0.0, ratio - reach);
        summary.high = ratio + reach;
    }
    return summary;
}

std::optional<std::pair<int, double>> exampleAmong(const std::vector<Count>& counts)
{
    std::vector<int> runs;
    for (int run = 0; run < std::ssize(counts); ++run) {
        if (std::isfinite(counts[run].firstTime)) {
            runs.push_back(run);
        }
    }
    if (runs.empty()) {
        return std::nullopt;
    }
    std::ranges::stable_sort(runs, {}, [&](int run) { return counts[run].amount; });
    const int middling = runs[runs.size() / 2];
    return std::pair(middling, counts[middling].firstTime);
}

/// `blank` is by track: 0 for each run that counts, and missing for the others.
BlameRow rowOf(const Group& group, std::vector<Observations> blank, const Coverage& coverage,
               double claims)
{
    std::vector counts(coverage.trackCount(), std::vector<Count>(coverage.seedCount()));
    for (const RunCount& each : group.counts) {
        counts[each.track][each.run].add(each.count);
        blank[each.track].values[each.run] += each.count.amount;
        blank[each.track].mayBeNegative = blank[each.track].mayBeNegative || each.count.amount < 0;
    }
    BlameRow row{group.label, group.values};
    for (int track = 0; track < coverage.trackCount(); ++track) {
        BlameFigure figure{.perRun = summarise(blank[track]),
                           .perChance = ratioOf(counts[track], blank[track]),
                           .example = exampleAmong(counts[track])};
        if (const int preset = coverage.presetOf(track); preset > 0 && coverage.where.empty()) {
            figure.change = differenceBetween(blank[track - preset], blank[track], claims);
        }
        row.figures.push_back(figure);
    }
    return row;
}

std::vector<Observations> blankRuns(const std::vector<std::vector<double>>& counted,
                                    const Coverage& coverage)
{
    std::vector<Observations> tracks;
    for (const std::vector<double>& values : counted) {
        Observations& runs = tracks.emplace_back(Observations{
            .values = values, .mayBeNegative = false, .paired = coverage.plan.model.deterministic});
        for (int run = 0; coverage.where.empty() && run < std::ssize(values); ++run) {
            if (std::isnan(values[run])) {
                runs.failed.push_back(run);
            }
        }
    }
    return tracks;
}

void fillRows(Blame& blame, std::vector<Group> groups, const std::vector<Observations>& blank)
{
    Group all{"All"};
    for (const Group& group : groups) {
        all.take(group.counts);
    }
    std::erase_if(groups, [](const Group& group) { return !group.hasEvents; });
    if (!blame.isOrdered) {
        std::ranges::stable_sort(groups, std::greater(), &Group::total);
    }
    gatherTheRest(groups);

    const Coverage& coverage = blame.coverage;
    const auto candidates = std::max<double>(1, std::ssize(coverage.plan.presets) - 1);
    all.settle();
    blame.total = rowOf(all, blank, coverage, candidates);
    for (const Group& group : groups) {
        BlameRow& row = blame.rows.emplace_back(
            rowOf(group, blank, coverage, candidates * static_cast<double>(groups.size())));
        for (int track = 0; track < coverage.trackCount(); ++track) {
            const double whole = blame.total.figures[track].perRun.mean;
            row.figures[track].share =
                whole != 0 ? row.figures[track].perRun.mean / whole : missing;
        }
    }
}

} // namespace

Blame measureBlame(const Lab& lab, const Inquiry& inquiry, const BlameSubject& subject)
{
    if (subject.by.empty()) {
        throw InputError("Name a field to total the events by, such as wave.");
    }
    const Model& model = *inquiry.question.model;
    Blame blame{planInquiry(inquiry, limits::seedsForEvents)};
    Coverage& coverage = blame.coverage;
    std::optional<Counter> counter;
    confirmEventNames(lab, inquiry.question, [&](const ModelDescription& seen) {
        counter.emplace(subject, seen);
        const EventType* type = findType(seen.events, trimmed(subject.events));
        blame.label = type != nullptr ? type->kind.label : subject.events;
    });
    blame.subject = counter->subject;

    std::mutex mutex;
    CountsByValue counts;
    std::vector counted(coverage.trackCount(), std::vector(coverage.seedCount(), missing));
    visitRuns(lab, model, coverage, [&](int track, int run, const RunResult& result) {
        const std::map<FieldValues, Count> own = counter->countsIn(*result.detail.events);
        counted[track][run] = 0;
        const std::scoped_lock lock(mutex);
        for (const auto& [values, count] : own) {
            counts[values].push_back({track, run, count});
        }
    });

    blame.isOrdered = subject.by.size() == 1 && !counts.empty() &&
                      std::holds_alternative<double>(counts.begin()->first.front());
    fillRows(blame, groupsOf(counts, blame.subject.by), blankRuns(counted, coverage));
    return blame;
}

void checkBlame(const BlameSubject& subject, const ModelDescription& model)
{
    const Counter checked(subject, model);
}

BlameSubject usualBlame(const std::vector<EventType>& types)
{
    const auto textField = [](const EventType& type) {
        return std::ranges::find(type.fields, true, &EventField::isText);
    };
    const auto interest = [&](const EventType& type) {
        const bool isFrame = type.kind.role == EventRole::Round || type.kind.id == startKind;
        return std::tuple(!isFrame, textField(type) != type.fields.end(), !type.per.empty(),
                          type.kind.role == EventRole::Loss);
    };
    const auto best = std::ranges::max_element(types, {}, interest);
    if (best == types.end()) {
        return {};
    }
    const auto field = textField(*best);
    return {best->kind.id, {field != best->fields.end() ? field->id : "minute"}};
}

} // namespace soundcheck
