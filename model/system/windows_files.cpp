#ifdef _WIN32

#include "model/system/system.h"

#include <chrono>
#include <cstring>
#include <vector>

#include <windows.h>

#include <io.h>
#include <winioctl.h>

namespace soundcheck::os {
namespace {

namespace fs = std::filesystem;

/// Windows counts these from 1601.
using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
constexpr Ticks ticksBefore1970{116'444'736'000'000'000};

/// A file or a folder, opened so as to stand in no other program's way.
class Handle {
public:
    Handle(const fs::path& path, DWORD access, DWORD flags = 0)
        : m_handle(CreateFileW(path.c_str(), access,
                               FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                               OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags, nullptr))
    {
    }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() { CloseHandle(m_handle); }

    bool isOpen() const { return m_handle != INVALID_HANDLE_VALUE; }
    HANDLE get() const { return m_handle; }

private:
    HANDLE m_handle;
};

void check(bool succeeded, const fs::path& path)
{
    if (!succeeded) {
        throw fs::filesystem_error("", path,
                                   {static_cast<int>(GetLastError()), std::system_category()});
    }
}

/// Virus scanners and indexers open a new file for a moment, so a refusal is tried again.
bool succeedsSoon(const auto& attempt)
{
    constexpr int attempts = 10;
    for (int tried = 1; !attempt(); ++tried) {
        if (tried == attempts) {
            return false;
        }
        Sleep(30);
    }
    return true;
}

HANDLE handleOf(int descriptor)
{
    return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

/// False where the disk has no junctions.
bool makeJunction(const fs::path& target, const fs::path& link)
{
    struct Header {
        DWORD tag;
        WORD dataBytes, reserved, targetAt, targetBytes, shownAt, shownBytes;
    };
    constexpr std::size_t bytesBeforeData = 8;
    // The target, an empty name to show for it, and an end mark after each.
    const std::wstring names =
        L"\\??\\" + fs::path(target).make_preferred().native() + L'\0' + L'\0';
    const auto bytes = static_cast<WORD>(names.size() * sizeof(wchar_t));
    const Header header{.tag = IO_REPARSE_TAG_MOUNT_POINT,
                        .dataBytes = static_cast<WORD>(sizeof(Header) - bytesBeforeData + bytes),
                        .targetBytes = static_cast<WORD>(bytes - 2 * sizeof(wchar_t)),
                        .shownAt = static_cast<WORD>(bytes - sizeof(wchar_t))};
    std::vector<char> request(sizeof header + bytes);
    std::memcpy(request.data(), &header, sizeof header);
    std::memcpy(request.data() + sizeof header, names.data(), bytes);

    fs::create_directory(link);
    const Handle folder(link, GENERIC_WRITE, FILE_FLAG_OPEN_REPARSE_POINT);
    DWORD unused = 0;
    return DeviceIoControl(folder.get(), FSCTL_SET_REPARSE_POINT, request.data(), request.size(),
                           nullptr, 0, &unused, nullptr);
}

} // namespace

FileTime modifiedAt(const fs::path& path)
{
    // A folder's listing may lag behind a file that has several names, and the file itself does
    // not.
    const Handle file(path, FILE_READ_ATTRIBUTES);
    FILE_BASIC_INFO info{};
    if (!GetFileInformationByHandleEx(file.get(), FileBasicInfo, &info, sizeof info)) {
        return FileTime::min();
    }
    return std::chrono::file_clock::from_sys(
        std::chrono::sys_time<Ticks>(Ticks(info.LastWriteTime.QuadPart) - ticksBefore1970));
}

void setModified(const fs::path& path, FileTime time)
{
    const auto since1970 = std::chrono::file_clock::to_sys(time).time_since_epoch();
    FILE_BASIC_INFO info{};
    info.LastWriteTime.QuadPart = (std::chrono::floor<Ticks>(since1970) + ticksBefore1970).count();
    const Handle file(path, FILE_WRITE_ATTRIBUTES);
    check(file.isOpen() &&
              SetFileInformationByHandle(file.get(), FileBasicInfo, &info, sizeof info),
          path);
}

bool isLink(const fs::path& path)
{
    // OneDrive's files have a tag too, but it does not stand for another name.
    WIN32_FIND_DATAW found{};
    const HANDLE search = FindFirstFileW(path.c_str(), &found);
    return search != INVALID_HANDLE_VALUE && FindClose(search) &&
           (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
           IsReparseTagNameSurrogate(found.dwReserved0);
}

fs::path realPath(const fs::path& path)
{
    const Handle file(path, 0);
    std::wstring name(GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0), L'\0');
    if (name.empty()) {
        const fs::path whole = fs::absolute(path).lexically_normal();
        return whole.has_relative_path() ? realPath(whole.parent_path()) / whole.filename() : whole;
    }
    name.resize(GetFinalPathNameByHandleW(file.get(), name.data(), name.size(), 0));
    const std::wstring_view ofShare = LR"(\\?\UNC\)";
    const std::wstring_view ofDrive = LR"(\\?\)";
    return name.starts_with(ofShare) ? LR"(\\)" + name.substr(ofShare.size())
                                     : name.substr(ofDrive.size());
}

void makeLink(const fs::path& target, const fs::path& link)
{
    if (fs::is_directory(target)) {
        const bool holdsLink = !link.lexically_relative(target).native().starts_with(L"..");
        if (!makeJunction(target, link) && !holdsLink) {
            fs::copy(target, link, fs::copy_options::recursive);
        }
    } else if (fs::exists(target)) {
        fs::copy_file(target, link);
    }
}

bool makeHardLink(const fs::path& file, const fs::path& name)
{
    return CreateHardLinkW(name.c_str(), file.c_str(), nullptr);
}

void removeTree(const fs::path& path)
{
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return;
    }
    const bool isFolder = (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    if (isFolder && !isLink(path)) {
        for (const fs::directory_entry& child : fs::directory_iterator(path)) {
            removeTree(child.path());
        }
    }
    if ((attributes & FILE_ATTRIBUTE_READONLY) != 0) {
        SetFileAttributesW(path.c_str(), attributes & ~FILE_ATTRIBUTE_READONLY);
    }
    check(succeedsSoon([&] {
              return isFolder ? RemoveDirectoryW(path.c_str()) : DeleteFileW(path.c_str());
          }),
          path);
}

bool isHeldOpen(const fs::path& file)
{
    return !succeedsSoon([&] {
        const Handle probe(file, GENERIC_WRITE | DELETE);
        return probe.isOpen() || GetLastError() != ERROR_SHARING_VIOLATION;
    });
}

bool claimFile(int descriptor)
{
    // A locked byte cannot be read by others, so it is one far beyond the file's end.
    OVERLAPPED place{};
    place.OffsetHigh = 1U << 30U;
    return LockFileEx(handleOf(descriptor), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0,
                      1, 0, &place) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

void syncToDisk(int descriptor)
{
    FlushFileBuffers(handleOf(descriptor));
}

} // namespace soundcheck::os

#endif
