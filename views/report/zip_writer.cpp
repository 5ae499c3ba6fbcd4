#include "views/report/zip_writer.h"

#include <zip.h>

#include <memory>

namespace soundcheck {
namespace {

constexpr zip_uint32_t quickestPacking = 1;
constexpr zip_uint16_t firstDayOf1980 = 0x21;

/// Nothing here touches a file, so only memory can run out.
void require(bool succeeded)
{
    if (!succeeded) {
        throw std::bad_alloc();
    }
}

} // namespace

std::string zipped(const std::vector<ZipEntry>& entries)
{
    const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> buffer(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
        zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr), zip_discard);
    require(archive != nullptr);
    zip_source_keep(buffer.get());
    for (const auto& [name, contents] : entries) {
        zip_source_t* source =
            zip_source_buffer(archive.get(), contents.data(), contents.size(), 0);
        const zip_int64_t index = zip_file_add(archive.get(), name.c_str(), source, 0);
        require(index >= 0);
        zip_set_file_compression(archive.get(), index, ZIP_CM_DEFLATE, quickestPacking);
        zip_file_set_dostime(archive.get(), index, 0, firstDayOf1980, 0);
    }
    require(zip_close(archive.release()) == 0);

    zip_stat_t whole;
    require(zip_source_stat(buffer.get(), &whole) == 0 && zip_source_open(buffer.get()) == 0);
    std::string bytes(whole.size, '\0');
    zip_source_read(buffer.get(), bytes.data(), bytes.size());
    zip_source_close(buffer.get());
    return bytes;
}

} // namespace soundcheck
