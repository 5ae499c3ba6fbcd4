#pragma once

#include "model/base/error.h"
#include "model/files/disk/file_kind.h"

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

class QFileDevice;

// Paths are UTF-8. A failure is an InputError that names the file.
namespace soundcheck {

/// The file's bytes. One of more than `limit` bytes is refused. ":/" paths are built in.
std::string readFile(const std::string& path, std::size_t limit);

/// How a reader gets a file's bytes. A command passes one that notes what it has read.
using FileReader = std::function<std::string(const std::string& path, std::size_t limit)>;

/// What a file that is about to be written holds now. Nothing if it is no file, or is too large.
std::optional<std::string> presentBytes(const std::string& path, std::size_t limit);

/// 16 bytes that stand for any text.
std::string digestOf(std::string_view text);

/// The path that writes to standard output, on every system.
constexpr std::string_view standardOutput = "/dev/stdout";

/// A file that is about to be written.
struct Destination {
    std::string path;
    FileKind kind = FileKind::Results;
    /// Set when the writer is changing a file that it read: the digest of the bytes that it read.
    /// The file is then replaced only if it still holds them, or has gone.
    std::optional<std::string> readAs;
    DataFiles known; ///< A game's own files, which are not replaced either.
};

/// The file is no longer as it was read, so it was not replaced.
class FileChanged : public InputError {
public:
    explicit FileChanged(const std::string& path);
};

/// Refuses a place that a FileWriter would, so that long work is not done in vain.
void checkWritable(const Destination& destination);

/// The one way to write a file. It refuses to replace a file of another kind, or
/// one that changed after it was read. The file is replaced whole by
/// commit(), or else left as it was. A device or a pipe is written to directly.
class FileWriter {
public:
    explicit FileWriter(Destination destination);
    FileWriter(const FileWriter&) = delete;
    FileWriter& operator=(const FileWriter&) = delete;
    ~FileWriter();

    void write(std::string_view bytes);
    /// For a library that writes to a device itself.
    QFileDevice& device();
    /// Makes sure that the disk has room for all that was written.
    void flush();
    void commit();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

void writeFile(const Destination& destination, std::string_view bytes);

struct FileContent {
    Destination destination;
    std::string_view bytes;
};

/// As writeFile(), but none is replaced until all have been written out beside their places.
void writeFiles(const std::vector<FileContent>& contents);

} // namespace soundcheck
