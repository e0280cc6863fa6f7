#include "core/store/engine/free_space.h"

#include "core/store/engine/connection.h"

#include <QRegularExpression>

#include <algorithm>

namespace counterfoil::store {
namespace {

constexpr std::uintmax_t leastFreeMebibytes = 256;

bool servesReading(std::string_view statement) {
    // A reader may have to change the one row of `flushes`, which never grows.
    static const QRegularExpression harmless(
        R"(^[\s(]*(SELECT|WITH|SHOW|CHECK|SET|DO|BEGIN|START|COMMIT|ROLLBACK|INSERT INTO flushes)\b)");
    return harmless.match(QString::fromUtf8(statement.data(), std::ssize(statement))).hasMatch();
}

} // namespace

bool isNearlyFull(const Address& address) {
    return address.freeBytes && address.freeBytes() < leastFreeMebibytes << 20;
}

void requireFreeSpace(const Address& address) {
    if (isNearlyFull(address)) {
        throw DatabaseError(DatabaseError::Cause::Other, "The book's disk has less than " +
                                                             std::to_string(leastFreeMebibytes) +
                                                             " MiB free, so nothing is written until it has more.");
    }
}

void requireFreeSpaceFor(const Sql& sql, const Address& address) {
    // Asking the disk costs less than reading a long statement.
    if (isNearlyFull(address) && !std::ranges::all_of(sql.statements(), servesReading)) {
        requireFreeSpace(address);
    }
}

} // namespace counterfoil::store
