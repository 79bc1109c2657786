-- The links in a fixed order, so that sums over them round alike in every build.
CREATE TEMP VIEW linked AS FROM links ORDER BY concept, other
