-- By these a data folder's keys are known for the book's own. A print tells nothing of its key.
CREATE TABLE IF NOT EXISTS key_prints (
    name  VARBINARY(64) NOT NULL PRIMARY KEY,
    print BINARY(32) NOT NULL
) ENGINE = InnoDB;
