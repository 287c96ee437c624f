import { currentCourse } from "../../grader/course/course.ts";
import { testExercises } from "../support/exercises.ts";

// Confined, as in a class. The corpus grades them as at home.
await testExercises(currentCourse().labs, { confined: true });
