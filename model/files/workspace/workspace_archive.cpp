#include "model/files/workspace/workspace_archive.h"

#include "model/files/workspace/workspace_container.h"
#include "model/files/workspace/workspace_fields.h"
#include "model/files/workspace/workspace_numbers.h"

#include <boost/archive/text_iarchive.hpp>
#include <boost/archive/text_oarchive.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/version.hpp>

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <sstream>
#include <utility>

namespace soundcheck::archive {

/// Converts to any field, so that an aggregate's fields can be counted by initialising them.
template <std::size_t>
struct AnyField {
    template <typename Field>
    operator Field() const;
};

template <typename Class, std::size_t... index>
constexpr bool takesFields(std::index_sequence<index...> /*indices*/)
{
    return requires { Class{AnyField<index>()...}; };
}

template <typename Class, std::size_t count>
constexpr bool hasFields = takesFields<Class>(std::make_index_sequence<count>()) &&
                           !takesFields<Class>(std::make_index_sequence<count + 1>());

/// Takes a class's list of fields, and passes on those that one version of it has.
template <typename Class, typename Io>
struct FieldList {
    Io& io;
    unsigned version = 0;

    void operator()(auto&&... values)
    {
        static_assert(hasFields<Class, sizeof...(values)>,
                      "This class has a field that is not saved. Add it in workspace_fields.h.");
        (pass(values), ...);
    }

    void pass(auto& value) { io(value); }
    void pass(Unstored& /*field*/) {}

    template <typename Value>
    void pass(Since<Value>& field)
    {
        if (version >= field.version) {
            io(field.value);
        }
    }
};

/// One of our classes as Boost sees it. Boost writes its version at its first appearance.
template <typename Class, typename Io>
struct Record {
    Class& object;
    Io io;

    void serialize(auto& /*archive*/, unsigned version)
    {
        // Boost 1.74 would go on and misread a version that it does not know.
        if (version > classVersion<Class>) {
            refuseNewerWorkspace(
                fmt::format("part of it is at version {}, and this build reads up to {}", version,
                            classVersion<Class>));
        }
        FieldList<Class, Io> list{io, version};
        fields(list, object);
    }
};

} // namespace soundcheck::archive

template <typename Class, typename Io>
struct boost::serialization::version<soundcheck::archive::Record<Class, Io>>
    : boost::mpl::int_<soundcheck::archive::classVersion<Class>> {};

namespace soundcheck::archive {
namespace {

constexpr std::size_t numbersInFall = 3;

struct Writer {
    boost::archive::text_oarchive& archive;

    void operator()(const auto&... values) { (write(values), ...); }

    void write(std::integral auto value) { archive << value; }
    void write(const std::string& text) { archive << text; }
    void write(SeriesAxis axis) { write(axis == SeriesAxis::Wave); }
    void write(MetricKind kind) { write(static_cast<int>(kind)); }
    void write(Better better) { write(static_cast<int>(better)); }
    void write(RunEnding ending) { write(static_cast<int>(ending)); }
    void write(Subject::Kind kind) { write(static_cast<int>(kind)); }
    void write(Standing standing) { write(static_cast<int>(standing)); }
    void write(Mark mark) { write(static_cast<int>(mark)); }
    void write(Dash dash) { write(static_cast<int>(dash)); }
    void write(const Cell& cell) { (*this)(cell.text, cell.number); }
    void write(const Paragraph& paragraph) { write(paragraph.text); }
    void write(const Bullets& bullets) { write(bullets.items); }
    void write(const Command& command) { write(command.text); }
    /// Frames have no stored form, so a recovered report has no maps.
    void write(const MapPicture& picture) { write(picture.caption); }
    void write(const std::vector<float>& numbers) { write(numbersToText(numbers)); }
    void write(const std::vector<double>& numbers) { write(numbersToText(numbers)); }

    void write(double number)
    {
        write(std::isfinite(number));
        if (std::isfinite(number)) {
            archive << number;
        }
    }

    template <typename... Kinds>
    void write(const std::variant<Kinds...>& value)
    {
        write(value.index());
        std::visit([this](const auto& held) { this->write(held); }, value);
    }

    template <typename Value>
    void write(const std::shared_ptr<const Value>& value)
    {
        write(*value);
    }

    template <typename Key, typename Value, typename Order>
    void write(const std::map<Key, Value, Order>& values)
    {
        write(values.size());
        for (const auto& [id, value] : values) {
            (*this)(id, value);
        }
    }

    void write(const std::vector<Fall>& falls)
    {
        std::vector<double> numbers;
        for (const Fall& fall : falls) {
            numbers.insert(numbers.end(), {fall.position.x, fall.position.z, fall.minute});
        }
        write(numbers);
    }

    template <typename Value>
    void write(const std::optional<Value>& value)
    {
        write(value.has_value());
        if (value) {
            write(*value);
        }
    }

    template <typename Value>
    void write(const std::vector<Value>& values)
    {
        write(values.size());
        for (const Value& value : values) {
            write(value);
        }
    }

    template <typename Class>
        requires std::is_class_v<Class>
    void write(const Class& object)
    {
        // The list of fields is shared with the reader. Writing changes none of them.
        const Record<Class, Writer> record{const_cast<Class&>(object), *this};
        archive << record;
    }
};

/// No count in the file is trusted with memory: a list grows only as its items are really read.
struct Reader {
    boost::archive::text_iarchive& archive;
    std::istringstream& stream;

    void operator()(auto&... values) { (read(values), ...); }

    template <typename Value>
    Value next()
    {
        Value value{};
        read(value);
        return value;
    }

    template <typename Choice>
    Choice nextChoice(Choice last)
    {
        const int number = next<int>();
        if (number < 0 || number > static_cast<int>(last)) {
            refuseDamagedWorkspace("it holds a choice of no known kind");
        }
        return static_cast<Choice>(number);
    }

    void read(std::integral auto& value) { archive >> value; }
    void read(bool& flag) { flag = next<int>() != 0; }
    void read(SeriesAxis& axis) { axis = next<bool>() ? SeriesAxis::Wave : SeriesAxis::Minutes; }
    void read(MetricKind& kind) { kind = nextChoice(MetricKind::Category); }
    void read(RunEnding& ending) { ending = nextChoice(RunEnding::Draw); }
    void read(Better& better) { better = nextChoice(Better::Lower); }
    void read(Subject::Kind& kind) { kind = nextChoice(Subject::Kind::Player); }
    void read(Standing& standing) { standing = nextChoice(Standing::Chosen); }
    void read(Mark& mark) { mark = nextChoice(Mark::Bars); }
    void read(Dash& dash) { dash = nextChoice(Dash::DashDot); }
    void read(Cell& cell) { (*this)(cell.text, cell.number); }
    void read(Paragraph& paragraph) { read(paragraph.text); }
    void read(Bullets& bullets) { read(bullets.items); }
    void read(Command& command) { read(command.text); }
    void read(MapPicture& picture) { read(picture.caption); }
    void read(std::vector<float>& numbers)
    {
        numbers = numbersFromText<float>(next<std::string>());
    }
    void read(std::vector<double>& numbers)
    {
        numbers = numbersFromText<double>(next<std::string>());
    }

    void read(std::string& text)
    {
        // Boost sets aside a text's length before it reads, so the length is looked at first.
        const auto start = stream.tellg();
        const auto length = next<std::size_t>();
        if (length >=
            static_cast<std::size_t>(std::max<std::streamsize>(0, stream.rdbuf()->in_avail()))) {
            refuseDamagedWorkspace("its contents end early");
        }
        stream.seekg(start);
        archive >> text;
    }

    void read(double& number)
    {
        number = missing;
        if (next<bool>()) {
            archive >> number;
        }
    }

    template <typename... Kinds>
    void read(std::variant<Kinds...>& value)
    {
        const auto wanted = next<std::size_t>();
        if (wanted >= sizeof...(Kinds)) {
            refuseDamagedWorkspace("a value is of no known kind");
        }
        std::size_t index = 0;
        ((index++ == wanted ? read(value.template emplace<Kinds>()) : void()), ...);
    }

    template <typename Value>
    void read(std::shared_ptr<const Value>& value)
    {
        value = std::make_shared<const Value>(next<Value>());
    }

    template <typename Key, typename Value, typename Order>
    void read(std::map<Key, Value, Order>& values)
    {
        for (auto left = next<std::size_t>(); left > 0; --left) {
            read(values[next<Key>()]);
        }
    }

    void read(std::vector<Fall>& falls)
    {
        const auto numbers = next<std::vector<double>>();
        for (std::size_t at = 0; at + numbersInFall <= numbers.size(); at += numbersInFall) {
            falls.push_back({{numbers[at], numbers[at + 1]}, numbers[at + 2]});
        }
    }

    template <typename Value>
    void read(std::optional<Value>& value)
    {
        if (next<bool>()) {
            value = next<Value>();
        }
    }

    template <typename Value>
    void read(std::vector<Value>& values)
    {
        for (auto left = next<std::size_t>(); left > 0; --left) {
            read(values.emplace_back());
        }
    }

    template <typename Class>
        requires std::is_class_v<Class>
    void read(Class& object)
    {
        Record<Class, Reader> record{object, *this};
        archive >> record;
    }
};

// Boost's own header gives its version, and an older Boost refuses a newer one's, though the text
// that follows is the same. So the header is always that of Boost 1.74, and any is read.
constexpr std::string_view signature = "22 serialization::archive ";
constexpr int oldestBoostArchive = 18;
constexpr unsigned archiveFlags = boost::archive::no_codecvt | boost::archive::no_header;

template <typename Class>
std::string textOf(const Class& object)
{
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    stream << signature << oldestBoostArchive << ' ';
    {
        boost::archive::text_oarchive output(stream, archiveFlags);
        Writer{output}(object);
    }
    return std::move(stream).str();
}

template <typename Class>
Class fromText(std::string text)
{
    const bool isSigned = text.starts_with(signature);
    std::istringstream stream(std::move(text));
    stream.imbue(std::locale::classic());
    if (int version = 0; !isSigned || !(stream.ignore(signature.size()) >> version)) {
        refuseDamagedWorkspace("its contents cannot be read (invalid signature)");
    }
    try {
        boost::archive::text_iarchive input(stream, archiveFlags);
        return Reader{input, stream}.next<Class>();
    } catch (const boost::archive::archive_exception& error) {
        refuseDamagedWorkspace(fmt::format("its contents cannot be read ({})", error.what()));
    }
}

} // namespace
} // namespace soundcheck::archive

namespace soundcheck {

std::string archiveText(const StoredWorkspace& workspace)
{
    return archive::textOf(workspace);
}

StoredWorkspace readArchive(std::string text)
{
    return archive::fromText<StoredWorkspace>(std::move(text));
}

std::string archiveText(const Preset& preset)
{
    return archive::textOf(preset);
}

Preset readPresetArchive(std::string text)
{
    return archive::fromText<Preset>(std::move(text));
}

} // namespace soundcheck
