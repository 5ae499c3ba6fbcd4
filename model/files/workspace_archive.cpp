#include "model/files/workspace_archive.h"

#include "model/files/workspace_container.h"
#include "model/files/workspace_fields.h"
#include "model/files/workspace_numbers.h"

#include <boost/archive/text_iarchive.hpp>
#include <boost/archive/text_oarchive.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/version.hpp>

#include <fmt/format.h>

#include <cmath>
#include <sstream>

namespace soundcheck::archive {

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
        io.version = version;
        fields(io, object);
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
    unsigned version = 0;

    void operator()(const auto&... values) { (write(values), ...); }

    void write(std::integral auto value) { archive << value; }
    void write(const std::string& text) { archive << text; }
    void write(SeriesAxis axis) { write(axis == SeriesAxis::Wave); }
    void write(const BatchPtr& batch) { write(*batch); }
    void write(const std::vector<float>& numbers) { write(numbersToText(numbers)); }
    void write(const std::vector<double>& numbers) { write(numbersToText(numbers)); }

    void write(double number)
    {
        write(std::isfinite(number));
        if (std::isfinite(number)) {
            archive << number;
        }
    }

    void write(const KnobValue& value)
    {
        write(value.index());
        std::visit([this](const auto& held) { write(held); }, value);
    }

    void write(const KnobValues& values)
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
    unsigned version = 0;

    void operator()(auto&... values) { (read(values), ...); }

    template <typename Value>
    Value next()
    {
        Value value{};
        read(value);
        return value;
    }

    void read(std::integral auto& value) { archive >> value; }
    void read(bool& flag) { flag = next<int>() != 0; }
    void read(SeriesAxis& axis) { axis = next<bool>() ? SeriesAxis::Wave : SeriesAxis::Minutes; }
    void read(BatchPtr& batch) { batch = std::make_shared<const Batch>(next<Batch>()); }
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

    void read(KnobValue& value)
    {
        switch (next<std::size_t>()) {
        case 0:
            value = next<double>();
            break;
        case 1:
            value = next<bool>();
            break;
        case 2:
            value = next<std::string>();
            break;
        default:
            refuseDamagedWorkspace("a knob's value is of no known kind");
        }
    }

    void read(KnobValues& values)
    {
        for (auto left = next<std::size_t>(); left > 0; --left) {
            read(values[next<std::string>()]);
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

} // namespace
} // namespace soundcheck::archive

namespace soundcheck {

std::string archiveText(const StoredWorkspace& workspace)
{
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    {
        boost::archive::text_oarchive output(stream, boost::archive::no_codecvt);
        archive::Writer{output}(workspace);
    }
    return std::move(stream).str();
}

StoredWorkspace readArchive(std::string text)
{
    std::istringstream stream(std::move(text));
    stream.imbue(std::locale::classic());
    try {
        boost::archive::text_iarchive input(stream, boost::archive::no_codecvt);
        return archive::Reader{input, stream}.next<StoredWorkspace>();
    } catch (const boost::archive::archive_exception& error) {
        if (error.code == boost::archive::archive_exception::unsupported_version) {
            refuseNewerWorkspace("it was written with a newer Boost.Serialization");
        }
        refuseDamagedWorkspace(fmt::format("its contents cannot be read ({})", error.what()));
    }
}

} // namespace soundcheck
