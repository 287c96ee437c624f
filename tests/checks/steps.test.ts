import { CORE_STEPS } from "../../grader/course/course.ts";
import { testExercises } from "../support/exercises.ts";

// Confined, as in a class. The corpus grades them as at home.
await testExercises(CORE_STEPS, { confined: true });
