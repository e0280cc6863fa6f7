#include "core/backup/backup_file.h"

#include "core/backup/rows.h"
#include "core/model/json.h"
#include "core/store/engine/schema.h"
#include "core/values/problem.h"

namespace counterfoil::backup {
namespace {

std::string encodeManifest(const Manifest& manifest) {
    json::object keys;
    for (const auto& [name, secret] : manifest.keys) {
        keys[name] = toHex(secret);
    }
    return json::serialize(
        json::object{{"schema", manifest.schema}, {"made_at", formatInstant(manifest.madeAt)}, {"keys", keys}});
}

Manifest readManifest(BlockReader& blocks) {
    const std::string block = blocks.read();
    try {
        const json::value members = json::parse(block);
        Manifest manifest{members.at("schema").to_number<int>(), parseInstant(stringOf(members.at("made_at"))).value()};
        for (const auto& [name, hex] : members.at("keys").as_object()) {
            const Hash secret = parseHash(stringOf(hex)).value();
            manifest.keys[name] = bytesOf(secret);
        }
        return manifest;
    } catch (const std::exception&) {
        blocks.rejectAsDamaged("is not a manifest");
    }
}

std::string headingOf(const store::TableLayout& table) {
    std::string heading = table.name;
    for (const std::string& column : table.columnNames()) {
        heading.append(" ").append(column);
    }
    return heading;
}

} // namespace

void write(store::Connection& db, const Manifest& manifest, const tables::ByteSink& sink, const RowProgress& progress) {
    BlockWriter blocks(sink);
    blocks.write(encodeManifest(manifest));
    std::int64_t done = 0;
    for (const store::TableLayout& table : store::describeTables(db)) {
        blocks.write(headingOf(table));
        store::readTable(db, table, [&](const std::vector<store::StoredRow>& rows) {
            blocks.write(encodeRows(rows));
            progress(done += std::ssize(rows));
        });
        blocks.write("");
    }
}

Reader::Reader(QIODevice& source) : blocks_(source), manifest_(readManifest(blocks_)) {
    if (manifest_.schema > store::newestSchema()) {
        throw Failure(Code::WrongState, "The backup has a newer schema (version " + std::to_string(manifest_.schema) +
                                            ") than this program knows (" + std::to_string(store::newestSchema()) +
                                            "). Upgrade Counterfoil.");
    }
}

void Reader::loadInto(store::Connection& db, const RowProgress& progress) {
    store::applyMigrations(db, manifest_.schema);
    std::int64_t done = 0;
    for (const store::TableLayout& table : store::describeTables(db)) {
        if (blocks_.read() != headingOf(table)) {
            blocks_.rejectAsDamaged("does not describe the table " + table.name + " as its schema has it");
        }
        // A migration may have put a first row in.
        store::emptyTable(db, table);
        for (std::string block; !(block = blocks_.read()).empty();) {
            const auto rows = decodeRows(block, table);
            if (!rows) {
                blocks_.rejectAsDamaged("does not hold rows of the table " + table.name);
            }
            store::insertRows(db, table, *rows);
            progress(done += std::ssize(*rows));
        }
    }
    blocks_.requireEnd();
}

} // namespace counterfoil::backup
