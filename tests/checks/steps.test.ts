import { CORE_STEPS } from "../../grader/course/course.ts";
import { testExercises } from "../support/exercises.ts";

await testExercises(CORE_STEPS);
