#include "server/api/workers.h"

#include "core/values/message.h"
#include "server/api/answers.h"

#include <algorithm>

namespace counterfoil::api {

http::Party partyOf(MerchantId merchant) {
    return http::Party("merchant " + std::to_string(merchant.value));
}

http::Party strangerAt(const std::string& address) {
    return http::Party("at " + address);
}

Workers::~Workers() {
    std::unique_lock lock(mutex_);
    drained_.wait(lock, [this] { return lanes_.empty(); });
}

void Workers::run(const http::Party& party, const http::Reply& reply, std::function<void()> work) {
    std::unique_lock lock(mutex_);
    Lane& lane = lanes_[party];
    if (lane.waiting.size() >= maxWaiting) {
        lock.unlock();
        reply(http::problemResponse(
            {Code::Overloaded, Message::of("Too many requests are waiting. Send the same request again.")}));
        return;
    }
    if (lane.waiting.empty()) {
        turns_.push_back(party);
    }
    lane.waiting.emplace_back([reply, work = std::move(work)] {
        try {
            work();
        } catch (...) {
            reply(errorResponse(std::current_exception()));
        }
    });
    startWhatMay();
}

void Workers::answer(const http::Party& party, const http::Reply& reply, std::function<http::Response()> work) {
    run(party, reply, [party, reply, work = std::move(work)] {
        http::Response response = work();
        response.party = party;
        reply(std::move(response));
    });
}

void Workers::startWhatMay() {
    const auto mayStart = [this](const http::Party& party) { return lanes_.at(party).running < free_; };
    while (free_ > 0) {
        const auto next = std::ranges::find_if(turns_, mayStart);
        if (next == turns_.end()) {
            return;
        }
        http::Party party = std::move(*next);
        turns_.erase(next);
        Lane& lane = lanes_.at(party);
        start(party, lane);
        if (!lane.waiting.empty()) {
            turns_.push_back(std::move(party));
        }
    }
}

void Workers::start(const http::Party& party, Lane& lane) {
    --free_;
    ++lane.running;
    pool_.start([this, party, &lane, work = std::move(lane.waiting.front())]() mutable {
        std::exchange(work, {})();
        const std::scoped_lock lock(mutex_);
        ++free_;
        if (--lane.running == 0 && lane.waiting.empty()) {
            lanes_.erase(party);
            drained_.notify_all();
        }
        startWhatMay();
    });
    lane.waiting.pop_front();
}

} // namespace counterfoil::api
