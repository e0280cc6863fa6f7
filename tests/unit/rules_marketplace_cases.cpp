#include "tests/unit/rules_steps.h"

namespace counterfoil::test::rule_cases {
namespace {

json::value partsOf(const char* member, const std::vector<std::pair<const char*, std::int64_t>>& parts) {
    json::array list;
    for (const auto& [whose, amount] : parts) {
        list.push_back(json::object{{member, whose}, {"amount", amount}});
    }
    return list;
}

json::object splits(const std::vector<std::pair<const char*, std::int64_t>>& parts) {
    return {{"splits", partsOf("merchant", parts)}};
}

json::object fundedBy(const char* account, std::int64_t amount) {
    return {{"funding", partsOf("account", {{account, amount}})}};
}

/// The order O, of 10.00, by a merchant that may split.
RuleStep sale(const json::object& members) {
    return [order = ask("O", "order", adding(members, {{"currency", "CNY"}, {"amount", 1000}}))](RulesBook& book) {
        book.shop.terms.maySplit = true;
        order(book);
    };
}

RuleStep refundOf(std::int64_t amount, const json::object& more = {}, const char* number = "R") {
    return ask(number, "refund", on("O", adding(more, {{"amount", amount}})));
}

void sellerIsPaidOut(RulesBook& book) {
    book.post(rules::parseRequest(book.seller.id, requestText("P", "payout", {{"amount", 600}})));
}

void freezeSeller(RulesBook& book) {
    book.seller.frozen = true;
}

void delaySeller(RulesBook& book) {
    book.seller.terms.delay = std::chrono::days(3);
}

void freeSellersShare(RulesBook& book) {
    book.post(rules::platformRequest({book.seller.id, OrderNo("freed/1")}, "proceeds_freed", on("share/shop/O")));
}

struct Market {
    json::object shared = splits({{"seller", 600}, {"courier", 100}});
    /// Real money, unlike what comes from the overdrawn `funding`.
    RuleStep topUp =
        act("M", "manual",
            approved({{"currency", "CNY"},
                      {"lines", json::array{json::object{{"account", "bank"}, {"platform", true}, {"debit", 1000}},
                                            json::object{{"account", "wallet"}, {"credit", 1000}}}}}));
    RuleStep cart = sale(shared);
    RuleStep held = sale(adding(shared, {{"release_after", 3600}}));
    RuleStep funded = sale(adding(shared, fundedBy("wallet", 200)));
    RuleStep pay = Told{PaymentSucceeded};
    RuleStep payRest = Told{PaymentSucceeded, 800};
};

Cases ofOpeningAndPaying(const Market& market) {
    const auto& [shared, topUp, cart, held, funded, pay, payRest] = market;
    const RuleStep billed = Told{.type = PaymentSucceeded, .source = Bill};
    const auto terms = [](const OrderTerms& given) { return [given](RulesBook& book) { book.shop.terms = given; }; };
    return {
        {"order with funding and splits",
         {topUp, funded},
         "order held:wallet+200 order=created",
         R"({"expires_at":"2027-02-10T06:00:00.000Z","out_trade_no":"T*","account":"balance","due":800,"funding":[)"
         R"({"account":"wallet","amount":200}],"splits":[{"merchant":"seller","amount":600},)"
         R"({"merchant":"courier","amount":100}]})"},
        {"payment of it",
         {topUp, funded, payRest},
         "payment clearing:wechat-800 wallet-200 balance+300 .shares+700 balance-8 fees+8 held:wallet-200 order=paid | "
         "share .shares-600 balance+600 | share .shares-100 balance+100",
         R"({"from_merchant":"shop","from_order_no":"O"})"},
        {"close of it", {topUp, funded, ask("Z", "close", on("O"))}, "close held:wallet-200 order=closed"},
        {"payment of its whole amount",
         {topUp, funded, billed},
         "payment clearing:wechat-1000 suspense+1000 payment=in_suspense!wrong_amount:open"},
        {"second payment of shares",
         {cart, pay, Told{.type = PaymentSucceeded, .trade = "W2", .source = Bill}},
         "payment clearing:wechat-1000 suspense+1000 payment=in_suspense!second_payment:open"},
        {"shares of a payment that came first",
         {pay, sale(splits({{"seller", 400}, {"courier", 0}, {"seller", 600}}))},
         "order order=created | payment suspense-1000 .shares+1000 balance-10 fees+10 order=paid "
         "payment=resolved!unknown_order:resolved | share .shares-1000 balance+1000"},
        {"no shares of one that has lost money", {pay, Told{RefundSucceeded, 1}, cart}, "order order=created"},
        {"nothing due",
         {topUp, sale(adding(splits({{"seller", 600}}), fundedBy("wallet", 1000)))},
         "order held:wallet+1000 order=created | payment wallet-1000 balance+400 .shares+600 held:wallet-1000 "
         "order=paid"
         " | share .shares-600 balance+600"},
        {"a free order",
         {ask("S", "restock", tea(1)), sale(adding({{"amount", 0}}, tea(1)))},
         "order tea+0/+1 order=created | payment tea-1/-1 order=paid"},
        {"splits without leave",
         {ask("O", "order", adding(shared, {{"currency", "CNY"}, {"amount", 1000}}))},
         "forbidden: The platform has not allowed your orders to have splits."},
        {"splits of too much",
         {sale(splits({{"seller", 1000}, {"courier", 1}}))},
         R"(invalid_request: The member "/splits" must add up to no more than the amount.)"},
        {"a split to nobody", {sale(splits({{"nobody", 1}}))}, R"(unknown_merchant: There is no merchant "nobody".)"},
        {"a split to itself",
         {sale(splits({{"shop", 1}}))},
         R"(invalid_request: The member "/splits" must name other merchants: what they leave is yours.)"},
        {"funding that is not there", {funded}, R"(insufficient_funds: Account "wallet" has 0.00 CNY available.)"},
        {"an overdraft as a share",
         {sale(adding(shared, fundedBy("funding", 301)))},
         "insufficient_funds: At most 0.00 CNY can leave: no more than all your accounts hold together, less what is "
         "frozen or held."},
        {"funding whose cover has gone",
         {topUp, sale(adding(shared, fundedBy("funding", 400))),
          ask("T", "transfer", moving("wallet", "balance", 1000)), ask("P", "payout", {{"amount", 901}}),
          Told{.type = PaymentSucceeded, .amount = 600, .source = Bill}},
         "payment clearing:wechat-600 suspense+600 payment=in_suspense!unfunded:open"},
        {"funding that covers itself",
         {topUp, sale(adding(splits({{"seller", 1000}}), fundedBy("wallet", 999))), Told{PaymentSucceeded, 1}},
         "payment clearing:wechat-1 wallet-999 .shares+1000 held:wallet-999 order=paid | share .shares-1000 "
         "balance+1000"},
        {"frozen funding",
         {topUp, funded, [](RulesBook& book) { book.accounts.at({book.shop.id, AccountName("wallet")}).frozen = true; },
          Told{.type = PaymentSucceeded, .amount = 800, .source = Bill}},
         "payment clearing:wechat-800 suspense+800 payment=in_suspense!unfunded:open"},
        {"a frozen receiver is paid",
         {sale(splits({{"seller", 1000}})), freezeSeller, pay},
         "payment clearing:wechat-1000 .shares+1000 balance-10 fees+10 order=paid | share .shares-1000 balance+1000"},
        {"a fee with a fixed part",
         {terms({.feeFixed = Money(30)}), sale({}), pay},
         "payment clearing:wechat-1000 balance+1000 balance-40 fees+40 order=paid"},
        {"a channel's own fee, at most the payment",
         {terms({.channelFees = {{ChannelName("wechat"), {0, Money(5000)}}}}), sale({}), pay},
         "payment clearing:wechat-1000 balance+1000 balance-1000 fees+1000 order=paid"},
        {"a channel that may not pay",
         {terms({.channels = {ChannelName("generic")}}), sale({}), pay},
         "payment clearing:wechat-1000 suspense+1000 payment=in_suspense!wrong_channel:open | "
         "refund suspense-1000 refunds_payable+1000 payment=refunding!wrong_channel:refunding refund=pending"},
        {"a disabled channel",
         {sale({}), [](RulesBook& book) { book.disabledChannel.value = "wechat"; }, pay},
         "payment clearing:wechat-1000 suspense+1000 payment=in_suspense!wrong_channel:open"},
    };
}

Cases ofHolding(const Market& market) {
    const auto& [shared, topUp, cart, held, funded, pay, payRest] = market;
    const RuleStep confirm = ask("C", "confirm", on("O"));
    return {
        {"held payment",
         {held, pay},
         "payment clearing:wechat-1000 balance+300 .shares+700 balance-10 fees+10 held:balance+290 order=paid | "
         "share .shares-600 balance+600 held:balance+600 share=posted | "
         "share .shares-100 balance+100 held:balance+100 share=posted",
         R"({"held_until":"2027-02-10T05:00:00.000Z","from_merchant":"shop","from_order_no":"O"})"},
        {"payout of a held share",
         {held, pay, sellerIsPaidOut},
         "insufficient_funds: At most 0.00 CNY can leave: no more than all your accounts hold together, less what is "
         "frozen or held, and no more than is available in \"balance\"."},
        {"confirm",
         {delaySeller, held, pay, confirm},
         "confirm held:balance-290 order=paid | confirm held:balance-100 share=posted"},
        {"confirm shortens a hold to the delay",
         {delaySeller, sale(adding(splits({{"seller", 1000}}), {{"release_after", 9'000'000}})), pay, confirm},
         "confirm | confirm share=posted",
         R"({"held_until":"2027-02-13T04:00:00.000Z","from_merchant":"shop","from_order_no":"O"})"},
        {"confirm again", {held, pay, confirm, ask("D", "confirm", on("O"))}, "confirm"},
        {"confirm before the payment", {held, confirm}, R"(wrong_state: The state of order "O" is created.)"},
        {"confirm on an earlier day",
         {held, pay, after(std::chrono::days(1)), ask("C", "confirm", on("O", {{"date", "2027-02-10"}}))},
         R"(invalid_request: The member "/date" must be 2027-02-11 or later.)"},
        {"proceeds freed",
         {delaySeller, cart, pay, after(std::chrono::days(3)), freeSellersShare},
         "proceeds_freed held:balance-600 share=posted"},
        {"proceeds freed too soon",
         {delaySeller, held, pay, after(std::chrono::days(2)), freeSellersShare},
         R"(wrong_state: No money of "share/shop/O" is due to be freed.)"},
        {"refund of held money",
         {held, pay, refundOf(1000)},
         "refund balance-300 .shares-700 refunds_payable+1000 fees-10 balance+10 held:balance-290 order=paid "
         "refund=pending | share_returned balance-600 .shares+600 held:balance-600 share=refunded | "
         "share_returned balance-100 .shares+100 held:balance-100 share=refunded"},
        {"failure of that holds it again",
         {held, pay, refundOf(500), Told{RefundFailed, 500}},
         "refund_failed balance+150 .shares+350 refunds_payable-500 fees+5 balance-5 held:balance+145 "
         "refund=failed!refund_failed:open order=paid | share_restored balance+300 .shares-300 held:balance+300 "
         "share=posted | share_restored balance+50 .shares-50 held:balance+50 share=posted"},
    };
}

Cases ofGivingBack(const Market& market) {
    const auto& [shared, topUp, cart, held, funded, pay, payRest] = market;
    const RuleStep alone = sale(splits({{"seller", 600}}));
    const RuleStep undoResult = [](RulesBook& book) {
        correct(book.journal.end()[-2].voucher->key.name.value.c_str())(book);
    };
    const char* cannotBear = "insufficient_funds: Merchant \"seller\" cannot bear its 3.00 CNY of this refund. The "
                             "platform's staff can make it all the same.";
    return {
        {"refund in proportion",
         {topUp, funded, payRest, refundOf(500)},
         "refund balance-150 .shares-350 wallet+100 refunds_payable+400 fees-4 balance+4 order=paid refund=pending | "
         "share_returned balance-300 .shares+300 share=posted | share_returned balance-50 .shares+50 share=posted"},
        {"the provider confirms its part",
         {topUp, funded, payRest, refundOf(1000), Told{RefundSucceeded, 800}},
         "refund_succeeded refunds_payable-800 clearing:wechat+800 refund=succeeded order=refunded"},
        {"failure takes the funding again",
         {topUp, sale(fundedBy("wallet", 200)), payRest, refundOf(500), Told{RefundFailed, 400}},
         "refund_failed balance+500 wallet-100 refunds_payable-400 fees+4 balance-4 refund=failed!refund_failed:open "
         "order=paid"},
        {"refund with nothing due",
         {topUp, sale(fundedBy("wallet", 1000)), refundOf(1000)},
         "refund balance-1000 wallet+1000 order=refunded refund=succeeded"},
        {"refund by one share",
         {cart, pay, refundOf(100, splits({{"courier", 100}}))},
         "refund .shares-100 refunds_payable+100 fees-1 balance+1 order=paid refund=pending | "
         "share_returned balance-100 .shares+100 share=refunded"},
        {"refund by no share",
         {cart, pay, refundOf(100, splits({}))},
         "refund balance-100 refunds_payable+100 fees-1 balance+1 order=paid refund=pending"},
        {"refund of more than a share",
         {cart, pay, refundOf(101, splits({{"courier", 101}}))},
         R"(exceeds_original: Merchant "courier" has 1.00 CNY of order "O" left to refund.)"},
        {"refund by one with no share",
         {alone, pay, refundOf(1, splits({{"courier", 1}}))},
         R"(exceeds_original: Merchant "courier" has 0.00 CNY of order "O" left to refund.)"},
        {"refund by one who was paid out", {alone, pay, sellerIsPaidOut, refundOf(500)}, cannotBear},
        {"refund by one who is frozen", {alone, pay, freezeSeller, refundOf(500)}, cannotBear},
        {"a merchant cannot force it",
         {alone, pay, refundOf(500, {{"forced", true}})},
         R"(invalid_request: The member "/forced" is unknown.)"},
        {"staff can",
         {alone, pay, sellerIsPaidOut, act("R", "refund", on("O", {{"amount", 500}, {"forced", true}}))},
         "refund balance-200 .shares-300 refunds_payable+500 fees-5 balance+5 order=paid refund=pending | "
         "share_returned balance-300 .shares+300 share=posted"},
        {"refund dated before the payment",
         {alone, after(std::chrono::days(1)), pay, refundOf(1, {{"date", "2027-02-10"}})},
         R"(invalid_request: The member "/date" must be 2027-02-11 or later.)"},
        {"shares bear a refund that is paid after all",
         {alone, pay, refundOf(500), Told{RefundFailed, 500}, sellerIsPaidOut, Told{RefundSucceeded, 500}},
         "refund_succeeded clearing:wechat+500 balance-200 .shares-300 fees-5 balance+5 "
         "refund=succeeded!refund_failed:resolved order=paid | share_returned balance-300 .shares+300 share=posted"},
        {"and one whose failure is reversed",
         {alone, pay, refundOf(500), Told{.type = RefundFailed, .amount = 500, .source = Staff}, undoResult},
         "correction balance-200 .shares-300 refunds_payable+500 fees-5 balance+5 refund_failed=reversed "
         "refund=pending!result_reversed:open order=paid | share_returned balance-300 .shares+300 share=posted"},
        {"and one made at the provider",
         {alone, pay, sellerIsPaidOut, Told{RefundSucceeded, 500}},
         "refund_outside balance-200 .shares-300 clearing:wechat+500 fees-5 balance+5 order=paid "
         "refund_outside=posted!refund_outside:open | share_returned balance-300 .shares+300 share=posted"},
        {"a refund that a restore lost gives the funding its part",
         {topUp, sale(adding(splits({{"seller", 600}}), fundedBy("wallet", 200))), payRest, Told{RefundSucceeded, 400},
          refundOf(500)},
         "refund balance-40 .shares-60 wallet+100 order=paid refund=succeeded "
         "refund_outside=posted!refund_outside:resolved | share_returned balance-60 .shares+60 share=posted"},
        {"chargeback of shares, even after their refund",
         {alone, pay, refundOf(1000), Told{ChargebackOpened}},
         "chargeback_opened balance-400 .shares-600 clearing:wechat+1000 order=paid "
         "chargeback_opened=posted!chargeback:open | share_returned balance-600 .shares+600 share=refunded",
         R"({"from_merchant":"shop","from_order_no":"O","chargeback":true})"},
        {"its win",
         {alone, pay, Told{ChargebackOpened}, Told{ChargebackWon}},
         "chargeback_won balance+400 .shares+600 clearing:wechat-1000 order=paid "
         "chargeback_opened=posted!chargeback:resolved | share_restored balance+600 .shares-600 share=posted"},
    };
}

/// Ways to make cash of an overdraft or of held money.
Cases ofEscapes(const Market& market) {
    const auto& [shared, topUp, cart, held, funded, pay, payRest] = market;
    const RuleStep delay = [](RulesBook& book) { book.shop.terms.delay = std::chrono::days(3); };
    const RuleStep intoOverdraft = sale({{"account", "funding"}});
    const RuleStep sweep = ask("T", "transfer", moving("funding", "balance", 1000));
    const auto another = [](const json::object& members) {
        return [order = ask("N", "order", adding(members, {{"currency", "CNY"}, {"amount", 1000}}))](RulesBook& book) {
            book.shop.terms.maySplit = true;
            order(book);
            Told{PaymentSucceeded, 1000, "W2", "N"}(book);
        };
    };
    const json::object forAnHour{{"release_after", 3600}};
    const char* nothingCanLeave = "insufficient_funds: At most 0.00 CNY can leave: no more than all your accounts hold "
                                  "together, less what is frozen or held.";
    return {
        {"a delay holds balance in place of an overdraft",
         {delay, intoOverdraft, pay},
         "payment clearing:wechat-1000 funding+1000 balance-10 fees+10 held:balance+990 order=paid"},
        {"so sweeping the overdraft frees nothing",
         {delay, intoOverdraft, pay, sweep, ask("P", "payout", {{"amount", 1}})},
         "insufficient_funds: At most 0.00 CNY can leave: no more than all your accounts hold together, less what is "
         "frozen or held, and no more than is available in \"balance\"."},
        {"and none of it can be shared",
         {delay, another({{"account", "funding"}}), sale(adding(splits({{"seller", 1000}}), fundedBy("funding", 1)))},
         nothingCanLeave},
        {"but it can be refunded",
         {delay, intoOverdraft, pay, refundOf(1000)},
         "refund funding-1000 refunds_payable+1000 fees-10 balance+10 held:balance-990 order=paid refund=pending"},
        {"held funding does not let another order's held money leave",
         {delay, another({}), sale(adding(splits({{"seller", 500}}), fundedBy("funding", 500))),
          Told{PaymentSucceeded, 500}, refundOf(400, splits({}))},
         nothingCanLeave},
        {"nor does a hold on an overdraft",
         {sale(adding({{"account", "funding"}}, forAnHour)), pay, sweep, ask("P", "payout", {{"amount", 990}}),
          another(forAnHour), refundOf(500)},
         nothingCanLeave},
        {"a debt does not keep held money from its buyer",
         {sale(forAnHour), pay, another(forAnHour), Told{ChargebackOpened, 1000, "W2", "N"}, refundOf(500)},
         "refund balance-500 refunds_payable+500 fees-5 balance+5 held:balance-495 order=paid refund=pending"},
        {"a failed refund gives no share of funding that has been spent",
         {topUp, sale(adding(splits({{"seller", 1000}}), fundedBy("wallet", 900))), Told{PaymentSucceeded, 100},
          refundOf(1000), ask("T", "transfer", moving("wallet", "balance", 1000)),
          ask("P", "payout", {{"amount", 101}}), Told{RefundFailed, 100}},
         "refund_failed .shares+100 refunds_payable-100 fees+1 balance-1 refund=failed!refund_failed:open order=paid | "
         "share_restored balance+100 .shares-100 share=posted"},
    };
}

} // namespace

Cases ofMarketplace() {
    Cases all;
    for (const auto table : {ofOpeningAndPaying, ofHolding, ofGivingBack, ofEscapes}) {
        std::ranges::move(table(Market()), std::back_inserter(all));
    }
    return all;
}

} // namespace counterfoil::test::rule_cases
