#pragma once

#include "model/lab/running/run_archive.h"

#include <QDir>

#include <array>

namespace soundcheck {

/// The store of runs: a small file for each, named by the digest of its key. A file carries a
/// digest of itself, so one that is half written or damaged counts as absent. That is why processes
/// can share the store with no lock, even over a network.
class DiskArchive final : public RunArchive {
public:
    struct Usage {
        std::int64_t runs = 0;
        std::int64_t bytes = 0;
    };

    /// `build` tells this program from any other, whose runs it will not use.
    DiskArchive(const QString& folder, std::int64_t limitBytes, std::string build);

    QString folder() const { return m_folder.path(); }
    std::int64_t limit() const { return m_limit; }
    Usage usage() const;
    /// Throws an InputError if some run stays.
    void clear();

protected:
    std::optional<ArchivedRun> find(const std::string& key) override;
    void keep(const std::string& key, const ArchivedRun& run) override;

private:
    /// Each has an equal share of the limit, so making room never lists the whole store.
    static constexpr int shelves = 32;

    struct Place {
        int shelf = 0;
        QByteArray digest;
        QString path;
    };

    Place placeOf(const std::string& key) const;
    QDir shelf(int index) const;
    QFileInfoList runsOn(int index) const;
    bool makeRoom(int index, std::int64_t bytes);

    QDir m_folder;
    std::int64_t m_limit;
    std::string m_build;
    std::mutex m_roomMutex;
    std::array<std::int64_t, shelves>
        m_room{}; ///< What may be added to each before it is listed again.
};

/// In the user's cache folder, with the limit of SOUNDCHECK_STORE_MB. Throws an InputError if that
/// is no number.
std::shared_ptr<DiskArchive> usersArchive();

} // namespace soundcheck
