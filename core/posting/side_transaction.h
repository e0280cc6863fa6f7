#pragma once

#include "core/posting/group.h"

namespace counterfoil::posting {

/// A transaction on a connection of its own, which is to the writer as another process's would be. Closing the
/// connection rolls back what has not been committed.
class SideTransaction {
public:
    SideTransaction(const store::Address& address, const BookInfo& book);

    store::Connection& db() { return db_; }
    const BookInfo& book() const { return book_; }
    /// The first call locks the head, which holds up all posting until the commit.
    Group& lockHead();

    void commit();

private:
    const BookInfo& book_;
    store::Connection db_;
    Wire wire_{db_};
    WorkingRows rows_{wire_, CacheSizes()};
    std::optional<Group> group_;
};

} // namespace counterfoil::posting
