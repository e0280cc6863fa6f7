-- The part of each merchant's holdings that cannot leave: what is in frozen accounts, and what is held in the others.
CREATE TABLE IF NOT EXISTS tied_holdings (
    merchant_id INT UNSIGNED NOT NULL,
    currency    BINARY(3) NOT NULL,
    frozen      DECIMAL(38) NOT NULL,
    held        DECIMAL(38) NOT NULL,
    PRIMARY KEY (merchant_id, currency)
) ENGINE = InnoDB;

REPLACE INTO tied_holdings
SELECT merchant_id, currency, SUM(IF(frozen, money, 0)), SUM(IF(frozen, 0, LEAST(money, held)))
FROM (SELECT a.merchant_id, a.currency, a.frozen, a.held,
             GREATEST(COALESCE((SELECT e.balance_after FROM entries e WHERE e.account_id = a.id
                                ORDER BY e.seq DESC, e.line DESC LIMIT 1), 0), 0) AS money
      FROM accounts a WHERE a.merchant_id <> 0 AND (a.frozen OR a.held <> 0)) AS tied
GROUP BY merchant_id, currency;

-- What `entries` is to balances, this is to held money. It tells what was available on an earlier day.
CREATE TABLE IF NOT EXISTS hold_moves (
    account_id INT UNSIGNED NOT NULL,
    seq        BIGINT NOT NULL,
    line       SMALLINT NOT NULL,
    day        MEDIUMINT NOT NULL,
    amount     BIGINT NOT NULL,
    PRIMARY KEY (account_id, seq, line)
) ENGINE = InnoDB;

-- Up to this schema, only these kinds held or freed money, each in one account.
REPLACE INTO hold_moves
SELECT CAST(JSON_EXTRACT(hold, '$[0]') AS SIGNED), seq, 0, day, CAST(JSON_EXTRACT(hold, '$[3]') AS SIGNED)
FROM (SELECT seq, day, JSON_EXTRACT(CONVERT(posting USING utf8mb4), '$.holds[0]') AS hold
      FROM vouchers WHERE kind IN ('hold', 'capture', 'release', 'expiry')) AS holding
WHERE hold IS NOT NULL;
