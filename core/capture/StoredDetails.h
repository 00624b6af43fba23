#pragma once

#include "database/Database.h"
#include "perf/Recording.h"

namespace sf {

constexpr const char* kDetailsTable = "CREATE TABLE details (last_s REAL NOT NULL, first_s REAL "
                                      "NOT NULL, size INTEGER NOT NULL, deflated BLOB NOT NULL);"
                                      "CREATE INDEX details_by_time ON details (last_s);";

/// Adds those of a timeline's frames to a capture. What fails throws.
void writeDetails(Database& database, const Timeline& timeline);

/// A capture's details, which are read from its file as they are asked for. The file is open only
/// meanwhile, since SQLite would take the journal of a new file of the same name for its own.
class StoredDetails final : public Details, public std::enable_shared_from_this<StoredDetails> {
public:
    explicit StoredDetails(const FilePath& file) : m_file(file.absolute()) {}

    Result<> visit(Seconds first, Seconds last, const Visitor& visitor) const override;
    std::shared_ptr<const Details> keep(Seconds, Seconds) const override
    {
        return shared_from_this();
    }

private:
    FilePath m_file;
};

} // namespace sf
