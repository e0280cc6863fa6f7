#include "core/tables/rows.h"

namespace counterfoil::tables {

BadLine::BadLine(std::int64_t line, const Message& complaint)
    : Failure(Code::InvalidRequest, Message::of("Line %1: %2.", line, complaint), {{"line", line}}),
      complaint_(complaint) {}

void refuseLine(std::int64_t line, const Message& complaint) {
    throw BadLine(line, complaint);
}

} // namespace counterfoil::tables
