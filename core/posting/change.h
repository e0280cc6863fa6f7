#pragma once

#include "core/posting/group.h"
#include "core/posting/retry.h"

#include <exception>
#include <functional>

namespace counterfoil::posting {

/// Work for the writer.
struct Change {
    Caller caller;
    /// Its share of the limits on a group and on the queue.
    std::size_t count = 1;
    std::size_t bytes = 0;
    /// Gets a transaction to itself, which an exception rolls back. Only such a change may write through Group::db().
    /// After a lost COMMIT it is not run again, but fails with its outcome unknown.
    bool alone = false;
    rules::Needs needs;
    /// The order numbers that it may post under.
    std::vector<VoucherKey> keys;
    /// Runs on the writer's thread, again on each retry. An exception undoes this change and no other.
    std::function<void(Group&, Try)> run;
    /// Runs on a thread beside the writer's once the commit is on disk, or with the exception that ended the change.
    std::function<void(std::exception_ptr)> done;
};

} // namespace counterfoil::posting
