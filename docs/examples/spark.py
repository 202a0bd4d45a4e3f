# SPDX-License-Identifier: MIT
"""One AUC from a Spark data frame. The executors need auc_lite: install it, or use --py-files."""

from pyspark.sql import Row, SparkSession
from pyspark.sql.functions import col, rand

from auc_lite import BucketAUC


def add(sketch: BucketAUC, row: Row) -> BucketAUC:
    sketch.update(row.label, row.score)
    return sketch


builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
spark = builder.config("spark.driver.host", "127.0.0.1").getOrCreate()
frame = spark.range(200000, numPartitions=8).withColumn("label", (rand(1) < 0.3).cast("int"))
frame = frame.withColumn("score", rand(99) + col("label") / 2)  # The true AUC is 0.875.

total = frame.rdd.treeAggregate(BucketAUC(), add, BucketAUC.merge)
print(total.get(), total.positives + total.negatives)
spark.stop()
