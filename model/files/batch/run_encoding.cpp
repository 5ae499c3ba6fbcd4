#include "model/files/batch/run_encoding.h"

#include "model/api/events.h"

#include <QDataStream>
#include <QIODevice>

#include <bit>

namespace soundcheck {
namespace {

// Each list of fields both writes and reads. A change to one needs a new runFileFormat.

void fields(auto& io, BatchInput& input)
{
    io(input.kind, input.name, input.contents, input.digest);
}

void fields(auto& io, BatchSettings& settings)
{
    io(settings.version, settings.command, settings.operands, settings.options, settings.format,
       settings.inputs, settings.firstRound, settings.shard.number, settings.shard.count);
}

void fields(auto& io, Series& series)
{
    io(series.start, series.step, series.values);
}

void fields(auto& io, Fall& fall)
{
    io(fall.position.x, fall.position.z, fall.minute);
}

void fields(auto& io, RunRecord& record)
{
    // One byte holds these three. In format 1 it was only ever 0 or `cappedBit`.
    constexpr unsigned cappedBit = 1;
    constexpr unsigned categoriesBit = 2;
    constexpr unsigned endingStep = 4;
    constexpr unsigned endings = 4;
    RunResult& result = record.result;
    auto flags = static_cast<quint8>((result.capped ? cappedBit : 0) +
                                     (result.categories.empty() ? 0 : categoriesBit) +
                                     static_cast<unsigned>(result.ending) * endingStep);
    io(record.run, record.failure, flags, result.metrics, record.hasDetail);
    result.capped = (flags & cappedBit) != 0;
    result.ending = static_cast<RunEnding>(flags / endingStep % endings);
    if (record.hasDetail) {
        io(result.detail.series, result.detail.falls);
    }
    if ((flags & categoriesBit) != 0) {
        io(result.categories);
    }
}

struct PlainEvent {
    double time = 0;
    int wave = 0;
    std::string kind;
    std::map<std::string, double> numbers;
    std::map<std::string, std::string> texts;
};

void fields(auto& io, PlainEvent& event)
{
    io(event.time, event.wave, event.kind, event.numbers, event.texts);
}

/// No later build reads these, so they may change freely.
struct PlainArchivedRun {
    RunRecord record;
    bool withDetail = false;
    bool withEvents = false;
    bool hasLog = false;
    double end = 0;
    std::vector<PlainEvent> events;
};

void fields(auto& io, PlainArchivedRun& run)
{
    io(run.record, run.withDetail, run.withEvents, run.hasLog, run.end, run.events);
}

std::vector<PlainEvent> plainEventsOf(const EventLog& log)
{
    std::vector<PlainEvent> events;
    for (std::size_t index = 0; index < log.size(); ++index) {
        PlainEvent& event =
            events.emplace_back(PlainEvent{log.time(index), log.wave(index), log.kind(index)});
        for (const auto& [name, value] : log.fields(index)) {
            if (const auto* text = std::get_if<std::string>(&value)) {
                event.texts[name] = *text;
            } else {
                event.numbers[name] = std::get<double>(value);
            }
        }
    }
    return events;
}

std::shared_ptr<const EventLog> logOf(const PlainArchivedRun& run)
{
    const auto log = std::make_shared<EventLog>();
    for (const PlainEvent& event : run.events) {
        log->add(event.time, event.wave, event.kind);
        for (const auto& [name, number] : event.numbers) {
            log->set(name, number);
        }
        for (const auto& [name, text] : event.texts) {
            log->set(name, text);
        }
    }
    log->end = run.end;
    return log;
}

template <typename Value>
concept Plain = std::is_arithmetic_v<Value> || std::is_enum_v<Value>;

class Encoder {
public:
    explicit Encoder(QByteArray& bytes) : m_stream(&bytes, QIODevice::WriteOnly)
    {
        m_stream.setVersion(QDataStream::Qt_6_0);
    }

    void operator()(const auto&... values) { (write(values), ...); }

private:
    void write(Plain auto value) { m_stream << value; }
    void write(float number) { write(std::bit_cast<quint32>(number)); }
    void write(const std::string& text) { m_stream << QByteArray::fromStdString(text); }

    void write(const std::optional<std::string>& text)
    {
        write(text.has_value());
        if (text) {
            write(*text);
        }
    }

    template <typename Item>
    void write(const std::vector<Item>& items)
    {
        write(static_cast<quint32>(items.size()));
        for (const Item& item : items) {
            write(item);
        }
    }

    template <typename Value>
    void write(const std::map<std::string, Value>& entries)
    {
        write(static_cast<quint32>(entries.size()));
        for (const auto& [key, value] : entries) {
            (*this)(key, value);
        }
    }

    template <typename Class>
        requires std::is_aggregate_v<Class>
    void write(const Class& object)
    {
        fields(*this, const_cast<Class&>(object)); // Writing changes none of them.
    }

    QDataStream m_stream;
};

/// No count is trusted with memory: a list grows only as its items are really read.
class Decoder {
public:
    explicit Decoder(const QByteArray& bytes) : m_stream(bytes)
    {
        m_stream.setVersion(QDataStream::Qt_6_0);
    }

    void operator()(auto&... values) { (read(values), ...); }

    template <typename Value>
    Value next()
    {
        Value value{};
        read(value);
        return value;
    }

    bool isGood() const { return m_stream.status() == QDataStream::Ok; }
    bool atEnd() const { return m_stream.atEnd(); }

private:
    void read(Plain auto& value) { m_stream >> value; }
    void read(float& number) { number = std::bit_cast<float>(next<quint32>()); }

    void read(std::string& text)
    {
        QByteArray bytes;
        m_stream >> bytes;
        text = bytes.toStdString();
    }

    void read(std::optional<std::string>& text)
    {
        if (next<bool>()) {
            text = next<std::string>();
        }
    }

    template <typename Item>
    void read(std::vector<Item>& items)
    {
        for (auto left = next<quint32>(); left > 0 && isGood(); --left) {
            read(items.emplace_back());
        }
    }

    template <typename Value>
    void read(std::map<std::string, Value>& entries)
    {
        for (auto left = next<quint32>(); left > 0 && isGood(); --left) {
            read(entries[next<std::string>()]);
        }
    }

    template <typename Class>
        requires std::is_aggregate_v<Class>
    void read(Class& object)
    {
        fields(*this, object);
    }

    QDataStream m_stream;
};

QByteArray encoded(const auto& object)
{
    QByteArray bytes;
    Encoder encode(bytes);
    encode(object);
    return bytes;
}

} // namespace

QByteArray encodeSettings(const BatchSettings& settings)
{
    return encoded(settings);
}

std::optional<BatchSettings> decodeSettings(const QByteArray& bytes)
{
    Decoder decoder(bytes);
    auto settings = decoder.next<BatchSettings>();
    const auto [number, count] = settings.shard;
    if (!decoder.isGood() || number < 1 || number > count || count > Shard::most) {
        return std::nullopt;
    }
    return settings;
}

QByteArray encodeRun(const RunRecord& record)
{
    return encoded(record);
}

bool decodeRuns(const QByteArray& bytes, const std::function<void(RunRecord)>& take)
{
    for (Decoder decoder(bytes); !decoder.atEnd();) {
        auto record = decoder.next<RunRecord>();
        if (!decoder.isGood()) {
            return false;
        }
        take(std::move(record));
    }
    return true;
}

QByteArray encodeArchived(const ArchivedRun& run)
{
    PlainArchivedRun plain{
        {.result = run.result, .hasDetail = true}, run.withDetail, run.withEvents};
    if (const auto& log = run.result.detail.events) {
        plain.hasLog = true;
        plain.end = log->end;
        plain.events = plainEventsOf(*log);
    }
    return encoded(plain);
}

std::optional<ArchivedRun> decodeArchived(const QByteArray& bytes)
{
    Decoder decoder(bytes);
    auto plain = decoder.next<PlainArchivedRun>();
    if (!decoder.isGood()) {
        return std::nullopt;
    }
    plain.record.result.detail.events = plain.hasLog ? logOf(plain) : nullptr;
    return ArchivedRun{std::move(plain.record.result), plain.withDetail, plain.withEvents};
}

} // namespace soundcheck
