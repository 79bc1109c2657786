-- Take the uses in `uncount` out of the batch's counts. Left in, they would make the prior look better than it is.
UPDATE {choices} AS choices SET
    count = greatest(0, count - (SELECT count(*) FROM uncount u WHERE u.key = choices.key AND u.concept = choices.concept)),
    familiarity = greatest(0, familiarity - (SELECT count(*) FROM uncount u WHERE u.concept = choices.concept))
