#pragma once

#include "core/backup/blocks.h"
#include "core/store/engine/connection.h"
#include "core/values/time.h"

#include <map>

// The first block is the manifest, in JSON. Then, for each table in the order of their names, comes a block that names
// it and its columns, its blocks of rows, and an empty block. The tables themselves are made by the reader's own
// migrations, so a backup holds no SQL.
namespace counterfoil::backup {

/// The secrets of a data folder, by name.
using Keys = std::map<std::string, std::string>;

struct Manifest {
    int schema = 0;
    Instant madeAt;
    Keys keys;
};

/// Told how many rows are done. It may throw to cancel.
using RowProgress = std::function<void(std::int64_t rows)>;

/// Call it inside a snapshot.
void write(store::Connection& db, const Manifest& manifest, const tables::ByteSink& sink, const RowProgress& progress);

/// Reads a backup once, from start to end. Throws a Failure that says what is wrong with it.
class Reader {
public:
    /// Reads only the manifest.
    explicit Reader(QIODevice& source);

    const Manifest& manifest() const { return manifest_; }
    /// Makes the tables of the backup's schema in an empty database, and fills them.
    void loadInto(store::Connection& db, const RowProgress& progress);

private:
    BlockReader blocks_;
    Manifest manifest_;
};

} // namespace counterfoil::backup
